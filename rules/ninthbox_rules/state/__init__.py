"""What a table remembers.

A state is never changed once it is stored. `Play.edit` hands out a private copy of one thing.
All that a move leaves alone is shared with the state before, so views and diffs skip it by
identity. Collections are keyed by id, and `order` says how to list them.
"""

from .cards import ActionRoll, Activity, ActivityKind, AnyCard, Bargain, Boon, Card, Care, Consequence, Distance, Flashback, Overindulgence, Position, Relaxation, RollCalled, Ruling, Stage, Teamwork, Tense, Ticks, Treatment
from .character import Ability, Character, Harm, Item, Status
from .plan import Beat, JobRecord, Pin
from .table import Crew, Downtime, Job, LastMove, Phase, Role, Seat, Setup, Step, Table, Trouble
from .talk import Boundary, BoundaryKind, Note, Pause, Strike
from .world import Clock, Cohort, CohortKind, Faction, FactionKind, Feature, FeatureKind, Playbook, Visibility

__all__ = ['Ability', 'ActionRoll', 'Activity', 'ActivityKind', 'AnyCard', 'Bargain', 'Beat', 'Boon', 'Boundary', 'BoundaryKind', 'Card', 'Care', 'Character', 'Clock', 'Cohort', 'CohortKind', 'Consequence', 'Crew', 'Distance', 'Downtime', 'Faction', 'FactionKind', 'Feature', 'FeatureKind', 'Flashback', 'Harm', 'Item', 'Job', 'JobRecord', 'LastMove', 'Note', 'Overindulgence', 'Pause', 'Phase', 'Pin', 'Playbook', 'Position', 'Relaxation', 'Role', 'RollCalled', 'Ruling', 'Seat', 'Setup', 'Stage', 'Status', 'Step', 'Strike', 'Table', 'Teamwork', 'Tense', 'Ticks', 'Treatment', 'Trouble', 'Visibility']
