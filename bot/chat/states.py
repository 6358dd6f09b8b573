"""The states that one feature offers to the others. The rest are declared beside their handlers."""

from dataclasses import field

from bot.chat.view import Action, Scope, Screen, Then
from data.planning.measures import Measures


class Menu(Screen):
    """Where Back ends."""


class Settings(Screen, scope=Scope.ADMINS):
    pass


# Searching


class Found(Screen, lasting=True):
    """The reply to a photo."""

    search: int
    anyway: bool = False  # also for a photo that seemed to show no motif


class AskForPhoto(Screen):
    pass


# Browsing


class Card(Screen, lasting=True, same_for_all=True):
    motif: str
    region: str = ""  # Where that region knows the motif in its own way, the card is of its form.


class Regions(Screen):
    page: int = 0


class Impressions(Screen):
    page: int = 0


class Answer(Screen):
    """What the catalogue has on some words."""

    words: str
    page: int = 0


# Tracing


class AskForCloseUp(Screen):
    pass


class Trace(Screen, lasting=True):
    search: int


class MotifSheet(Screen, lasting=True):
    motif: str


class RecordSheet(Screen, scope=Scope.PRIVATE, lasting=True):
    record: int


# Plans and labels


class Ordering(Screen):
    """An order for a cloth, as far as it has been answered."""

    occasion: str = ""
    impressions: tuple[str, ...] = ()
    garment: str = ""
    region: str = ""
    measures: Measures = field(default_factory=Measures)


class TypedOrder(Action):
    """An order in her own words: these, or else her message's."""

    words: str = ""


class LabelPhoto(Action, lasting=True):
    search: int


# Recording


class BeginRecording(Action, scope=Scope.PRIVATE):
    pass


class StopRecording(Action):
    """She has asked for something else, so her next photo is not for a record."""

    then: Then


class WrongMotif(Action, lasting=True):
    """She knows better than a search. In a group, it gives a link to the private chat."""

    search: int
    part: int = 0  # from 1


class NameParts(Screen, scope=Scope.PRIVATE):
    """A photo with its numbered parts, for its contributor or a curator to name."""

    record: int  # 0 for a photo that an import holds
    photo: str = ""  # its digest. With none, the record's first that has an unnamed part.
    part: int = 0  # the one that is asked about, from 1
    typed: str = ""  # a name for it that may be misspelt

    @property
    def place(self) -> object:
        return NameParts, self.record


class RecordChart(Action, scope=Scope.PRIVATE, lasting=True):
    """Record a traced photo with one repeat of its chart."""

    search: int


class ExportOwn(Action, scope=Scope.PRIVATE, lasting=True, for_blocked=True):
    pass


# Curating


class ReviewQueue(Action, scope=Scope.CURATORS):
    pass


class EditMotif(Screen, scope=Scope.CURATORS):
    motif: str

    @property
    def place(self) -> object:
        return EditMotif  # After a merge, the heir stands where the other motif did.


class Remark(Action, scope=Scope.PRIVATE):
    """A weaver says whether a motif means the same where she lives."""

    motif: str
    agrees: bool


class Block(Screen, scope=Scope.CURATORS, passing=True):
    """Asks whether to block someone."""

    person: int
