"""This folder's buttons. Each `str` is a code of `codes`, or for a photo its motifs' keys."""

from bot.chat.actions import Action, Scope

ORDER = Action("order", (str,))  # as far as it is answered
WISH = Action("wish", (str, int))  # impressions so far, page
PLAN = Action("plan", (str,))  # in place of the tapped picture
REOPEN = Action("replan", (str,))  # as a new message
SWAP = Action("swap", (str, int, int))  # position of the part (the colour is last), page
CUSTOMS = Action("customs", (str,), once=True)
SHEETS = Action("sheets", (str,), once=True)

# The last value is a `Naming`.
PLAN_LABEL = Action("tag", (str, int))
PHOTO_LABEL = Action("label", (int, str, int))  # search first
PICK = Action("lpick", (int, str))
TYPE_MOTIF = Action("lmotif", (int, str), Scope.PRIVATE)
