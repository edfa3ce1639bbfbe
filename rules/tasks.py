"""Every task that an agenda can hold. They are part of the save format."""

from rules.abort import Abort, AbortRoll
from rules.ambush import Notice, Sneak
from rules.attack import Attack, Defend, Split
from rules.blood import Mend
from rules.checks import Attempt, Escape, Resist, Restrain, SideRoll
from rules.damage import Damage, Soak
from rules.declaration import Declare, Redeclare
from rules.frenzy import Frenzy
from rules.garou import Regenerate, Shift
from rules.hazards import Burn
from rules.initiative import RollInitiative
from rules.knockdown import Balance, Rise
from rules.resolve import Act
from rules.several_actions import Share
from rules.turn import Muster, NextTurn, Over
from rules.wounds import RageBack

AnyTask = (
    Muster | RollInitiative | Declare | Redeclare | Share | Abort | AbortRoll
    | Act | Attack | Split | Defend | Damage | Soak | Balance | Rise | RageBack
    | Attempt | Resist | Escape | Restrain | Sneak | Notice | SideRoll
    | Mend | Shift | Frenzy | Burn | Regenerate | NextTurn | Over
)  # fmt: skip
