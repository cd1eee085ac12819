"""The staff's pages: Django's admin, in the site's own frame. docs/admin.md describes them."""

# Imported so that their models are registered by now, and can be taken off again.
import axes.admin  # noqa: F401
import django.contrib.auth.admin  # noqa: F401
import django_tasks_db.admin  # noqa: F401
from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib import admin
from django.contrib.auth.models import Group
from django_tasks_db.models import DBTaskResult

from tables.models import LiveTable, Match, Player, Round, Session, Shoe, StaffAction

from .live import LiveTableAdmin
from .log import StaffActionAdmin
from .logins import FailedLoginAdmin, StaffLoginForm
from .matches import MatchAdmin
from .players import PlayerAdmin
from .records import RoundAdmin, SessionAdmin, ShoeAdmin

admin.site.site_header = admin.site.site_title = admin.site.index_title = "Admin"
admin.site.login_form = StaffLoginForm
admin.site.password_change_template = "accounts/change_password.html"

# Staff and superuser are the only roles, and axes is set to keep neither of its logs.
admin.site.unregister([Group, AccessAttempt, AccessFailureLog, AccessLog])
# A task's key or traceback may tell staff, who play too, what they should not know.
admin.site.unregister(DBTaskResult)

admin.site.register(Player, PlayerAdmin)
admin.site.register(Session, SessionAdmin)
admin.site.register(Shoe, ShoeAdmin)
admin.site.register(Round, RoundAdmin)
admin.site.register(Match, MatchAdmin)
admin.site.register(LiveTable, LiveTableAdmin)
admin.site.register(AccessAttempt, FailedLoginAdmin)
admin.site.register(StaffAction, StaffActionAdmin)
