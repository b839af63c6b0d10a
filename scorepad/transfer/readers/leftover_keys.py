"""What the keys of BG Stats, BoardGameGeek and BG Catalog mean, where no reader asks for them.

A key stands alone, or after the list that its record is in, as in "plays.rating".
"""

from journal.language.sentences import Sentence

# Nobody would miss these, nor anything under them.
BOOKKEEPING = frozenset(
    key
    for keys in (
        # These are numbers that other programs know a record by.
        "id uuid bggId bggCollId bggPlayId bggVersionId importPlayId nemestatsId userid scoreUuid",
        "playGameCopyUuid plays.playerRefId copies.bggUserName objecttype",
        # These say when, where and how the file or a record was saved.
        "about userInfo deletedObjects addedDate entryDate modificationDate bggLastSync",
        "CollectionHistory FieldsAllowedToPost GameHasManualProperties VersionEmptiedInApp",
        # These say how the app shows things.
        "file.groups file.tags customFields scoresheet preferredImage urlThumb games.visible",
        "widthImage heightImage dominantColor mutedColor darkMutedColor",
        "players.color locations.color",
        # These follow from what is kept.
        "bggName isBaseGame playDateYmd manualWinner challenges.completed",
        # A challenge keeps its meaning or is named as left out, whichever of these it needs.
        "value1 value2 autoFill playerUuids excludedPlayUuids NewToMeOnly challenges.games",
        "challenges.type",
        # People and places that no play has are counted by their names.
        "players.name locations.name",
        # The apps fill these in even where there is no wish, or there are no teams.
        "wishlistStatus wishlistpriority playerScores.team",
    )
    for key in keys.split()
)

# A key that is in neither table is quoted as the file spells it.
_KEYS_BY_NAME = {
    Sentence("marks for someone’s first play"): "newPlayer players.new",
    Sentence("ratings of plays"): "plays.rating players.rating",
    Sentence("photos of plays"): "playImages",
    Sentence("positions at the table"): "seatOrder",
    Sentence("whose copy was played"): "playUsedGameCopy",
    Sentence("marks for online plays"): "plays.online",
    Sentence("links to campaigns, leagues and meetings"): "campaignId leagueId mettingId",
    Sentence("colours played"): "playersPlays.color",
    Sentence("tags"): "tags",
    Sentence("user names on other sites"): "bggUsername bgaUsername yucataUsername",
    Sentence("pictures of people"): "players.image",
    Sentence("notes on games"): "games.notes",
    Sentence("marks for team games"): "games.usesTeams",
    Sentence("counts of earlier plays"): "previouslyPlayedAmount",
    Sentence("community ratings"): "games.rating average averageweight rankBoardgame",
    Sentence("shortest playing times"): "minPlayTime",
    Sentence("minimum ages"): "minAge",
    Sentence("artists"): "artists",
    Sentence("details of editions"): (
        "gameName copies.year copies.urlImage VersionLanguages VersionPublishers playGameBggVersion"
    ),
    Sentence("where copies came from"): "AcquiredFrom",
    Sentence("where copies are stored"): "InventoryLocation InventoryDate",
    Sentence("games marked for a trade"): "statusForTrade statusWantInTrade fortrade want",
    Sentence("games marked “want to play”"): "statusWantToPlay wanttoplay",
    Sentence("pre-orders"): "statusPreordered preordered",
    Sentence("marks for hardcore challenges"): "hardCore",
}
NAMES = {key: name for name, keys in _KEYS_BY_NAME.items() for key in keys.split()}
