"""A player's eyes and hands. Each action waits until the page is ready for it."""

from marionette_driver import By, Wait, errors

# The page was being redrawn, or cards were still on their way.
NOT_YET = (
    errors.NoSuchElementException,
    errors.StaleElementException,
    errors.ElementNotInteractableException,
    errors.ElementClickInterceptedException,
)


class Window:
    def __init__(self, firefox, site):
        self.firefox, self.site = firefox, site

    def open(self, path):
        self.firefox.navigate(self.site + path)

    def until(self, condition, what):
        wait = Wait(self.firefox, timeout=30, interval=0.05, ignored_exceptions=NOT_YET)
        try:
            return wait.until(lambda _: condition())
        except errors.TimeoutException:
            raise AssertionError(f"Waited for {what}, on:\n{self.find('body').text}") from None

    def find(self, selector):
        return self.firefox.find_element(By.CSS_SELECTOR, selector)

    def wait_for(self, selector):
        return self.until(lambda: self.find(selector), selector)

    def sees(self, text, selector="body"):
        """Only what is visible counts, in whatever case it is styled."""
        self.until(lambda: text.lower() in self.find(selector).text.lower(), text)

    def click(self, name):
        named = f'[normalize-space(text())="{name}" or @aria-label="{name}" or @id="{name}"]'

        def attempt():
            found = self.firefox.find_elements(By.XPATH, f"(//a | //button | //summary){named}")
            for control in found:
                if control.is_displayed() and control.is_enabled():
                    control.click()
                    return True
            return False

        self.until(attempt, name)

    def type(self, selector, text):
        self.wait_for(selector).send_keys(text)

    def press(self, key):
        self.firefox.actions.sequence("key", "keyboard").key_down(key).key_up(key).perform()

    def play(self, button):
        """Click, and wait for the cards. A click while they move would only skip ahead."""
        self.wait_for(f"#table:not(.dealing) #{button}")
        before = self.revision()
        self.click(button)
        self.until(lambda: self.revision() != before, f"the answer to {button}")
        self.wait_for("#table:not(.dealing)")

    def revision(self):
        return self.find("[name=revision]").get_property("value")
