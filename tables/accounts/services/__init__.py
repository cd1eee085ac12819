from tables.guests import create_guest

from .credentials import NameTaken, is_bot, lift_login_lock, save_preferences, set_password, sign_up
from .deletion import LastSuperuser, begin_deletion, delete_account, is_last_superuser
from .merging import merge_guest

__all__ = [
    "LastSuperuser",
    "NameTaken",
    "begin_deletion",
    "create_guest",
    "delete_account",
    "is_bot",
    "is_last_superuser",
    "lift_login_lock",
    "merge_guest",
    "save_preferences",
    "set_password",
    "sign_up",
]
