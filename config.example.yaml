# rollunder's house rules. Every value below is the default.
#
# Your own file needs only what you change, so that the rest keeps up with new releases. In
# config.example.yaml each setting is switched off by a # at the very start of its line: take that
# off the lines that you change, and off the headings above them.
# Your entries are added to these, and `null` removes one: "armor: {scale: -3, ring: null}".
#
# [Robson]  Sean Robson, "Towards a Unified Mechanic" (2010)
# [Cygnus]  Cygnus, "Homebrew '82: Forestalling Failures" (Servitor Ludi, 2011)
# [ours]    what those posts leave open, decided by this project

# ---- The common choices ----

# Start from another game: bx, black-hack, cairn or mausritter. default starts from this file.
#preset: none

# Who wins a contest when both sides make their checks.
#   margin        whoever made it by more [Robson]
#   higher_score  whoever has the higher target; equal targets go by margin
#   higher_roll   whoever rolled higher, plus any of their target that lies above the dice
#   lower_roll    whoever rolled lower [ours]
# The two higher ones are our readings of a comment on Robson's post.
#contest: margin

# After a round that decides nothing: roll_on to the end, or pause with a button for the next. [ours]
#stalemate: roll_on

# The dice for a check: d20 [Robson], 3d6 for a bell curve, or a rung such as difficult,
# which puts every check on the ladder. Others, such as d100 or 2d10, work too.
#check_dice: d20

# The dice for a save: d20 [Robson], or any of the above.
#save_dice: d20

# When a check adds the character's level: for class and racial abilities [Robson], always
# or never.
#level_bonus: abilities

# Whether a d20 always succeeds on a 1 and always fails on a 20. Or the faces, on the dice
# above: "1-5 pass, 96-100 fail". [ours]
#naturals: false

# Whether rolling the target exactly succeeds. With false, every target is 1 lower.
#ties_succeed: true

# Whether players may throw real dice and type "rolled 8". Such rolls are marked. [ours]
#own_dice: true

# Whether a result shows its chance of success. [ours]
#show_odds: true

# flat: every weapon deals 1d6 [Robson]. by_size: small ones 1d6-1 and large ones 1d6+1,
# and never under 1 [the floor is ours].
#weapon_damage: flat

# Whether clerics and elves cast from level 1 [Robson]. With false they start at level 2.
#first_level_spells: true

# How /init rolls: one d6 for each side, or one for each character. side or each. [ours]
#initiative: side

# What armour does to the tasks that it hinders, and to a plain DEX check. It never hinders a save.
# Leather and chain are Robson's; the rest is [ours].
#armor: {none: 0, leather: 0, ring: -1, chain: -2, plate: -4}

# ---- What a check is made of ----

# The attributes, in the order in which /char roll rolls them, and its dice for each.
# To type GE for DEX, add "dex: [GE]" under other_names.
#attributes: [str, int, wis, dex, con, cha]
#attribute_dice: 3d6

# The attribute whose plain checks armour hinders, and that a specialist score replaces. Or none.
#agility: dex

# Whether a save adds the character's level. [Robson]
#saves_add_level: true

# How many of a foe's hit dice are subtracted: all [Robson], those above_level, or none.
#foe_hit_dice: all

# For a game of your own: the sections that start empty, so that only your entries are in them.
# For example [tasks, classes, races, saves, other_names].
#replaces: []

# Whose game this is, for /rules show. Or none.
#credit: none

# The d6 ladder. 4d6 to 6d6 are from Cygnus, and the rest from Cyclopeatron's "Simple
# Multi-Ability Checks in Classic D&D" (2010), which credits the name ESDVAN to G. Benedicto.
#ladder:
#  easy: 2d6
#  standard: 3d6
#  difficult: 4d6
#  very difficult: 5d6
#  arduous: 6d6
#  nigh-impossible: 7d6

# On the ladder a specialist uses this score, plus level, in place of DEX. Each line holds from
# that DEX upwards. Cygnus gives 13 for DEX 8 or less and 16 for DEX 15; the rest is [ours].
#specialist_scores: {1: 13, 9: 14, 12: 15, 15: 16, 17: dex}

# What can be checked by name. Sneak and climb are Robson's; the rest is [ours].
#   attribute   the score that it is rolled under
#   armor       true if armour hinders it
#   expert      true if only a specialist can try it
#   blind       true if only the GM sees the roll
#   ability_of  classes and races that add their level, besides those that list it below
#   dice        its own dice, such as d6 or d100
#   roll        at_most, under or at_least, if not as ties_succeed says. A bonus always helps
#   scores      a row for each class or race, in place of the attribute. The last figure holds on:
#                 "scores: {thief: 15 20 25, fighter: {1: 5, 4: 10}, anyone: 1}"
#               Those with no row use the attribute or, if there is none, cannot try.
#tasks:
#  sneak: {attribute: dex, armor: true}
#  hide: {attribute: dex, armor: true}
#  climb: {attribute: dex, armor: true}
#  pick pockets: {attribute: dex, armor: true}
#  pick locks: {attribute: dex}
#  disarm traps: {attribute: dex}
#  find traps: {attribute: wis}
#  listen: {attribute: wis}
#  search: {attribute: wis}
#  track: {attribute: wis}
#  turn undead: {attribute: wis, expert: true}
#  stonework: {attribute: int}
#  arcana: {attribute: int}
#  brew poison: {attribute: int}
#  disguise: {attribute: cha}
#  force: {attribute: str}
#  swim: {attribute: str, armor: true}

# Classes and races, with the tasks to which they add their level. [ours]
# spells is yes (from level 1), late (as first_level_spells says) or no.
#classes:
#  fighter: {}
#  paladin: {}
#  thief:
#    abilities: [sneak, hide, climb, pick pockets, pick locks, disarm traps, find traps, listen,
#                brew poison, disguise]
#  assassin:
#    abilities: [sneak, hide, climb, pick pockets, pick locks, disarm traps, find traps, listen,
#                brew poison, disguise]
#  monk: {abilities: [sneak, hide, climb, pick locks, disarm traps, listen]}
#  ranger: {abilities: [sneak, track]}
#  druid: {abilities: [track], spells: yes}
#  cleric: {abilities: [turn undead], spells: late}
#  magic-user: {abilities: [arcana], spells: yes}

#races:
#  human: {}
#  elf: {abilities: [listen, search, arcana], spells: late}
#  half-elf: {abilities: [search]}
#  dwarf: {abilities: [find traps, listen, stonework]}
#  halfling: {abilities: [sneak, hide, listen]}

# The attribute that saves against each threat. Hold person is Robson's; the rest is [ours].
# A save can have dice, roll and scores, as a task can.
#saves:
#  paralysis: str
#  constriction: str
#  breath: dex
#  trap: dex
#  wand: dex
#  poison: con
#  disease: con
#  energy drain: con
#  spell: int
#  staff: int
#  illusion: int
#  gaze: wis
#  petrification: wis
#  polymorph: wis
#  confusion: wis
#  hold person: cha
#  charm: cha
#  fear: cha
#  death: cha

# Other words for an attribute, task, class, race, threat, armour, rung or care. [ours]
# One of these gives way if you use the same word for something of your own.
#other_names:
#  sneak: [move silently, move silent, move quietly, stealth, tiptoe, creep, ms]
#  hide: [hide in shadows, his]
#  climb: [climb walls, climb sheer surfaces, scale walls, scale cliffs]
#  pick pockets: [pickpocket, pickpocketing, sleight of hand, pp]
#  pick locks: [open locks, lockpick, lockpicking, lock picking]
#  disarm traps: [remove traps, disable traps, disarm]
#  find traps: [search for traps, search traps, look for traps, check for traps, for traps,
#               detect traps, spot traps, traps]
#  listen: [hear noise, hear, eavesdrop]
#  search: [secret doors, perception]
#  stonework: [stone work, stonecunning, sloping passage, detect slopes]
#  brew poison: [poison]
#  force: [open doors, lift, bend bars, bash doors, kick doors, break down doors]
#  track: [follow tracks]
#  thief: [rogue]
#  magic-user: [mu, m-u, mage, wizard]
#  halfling: [hobbit]
#  dwarf: [dwarven]
#  elf: [elven]
#  paralysis: [paralyzation, paralysation, paralyze, paralyse, paralyzed, paralysed]
#  breath: [dragon breath, breath weapon]
#  trap: [pit]
#  poison: [venom, poisoned, toxin]
#  disease: [plague, rot]
#  energy drain: [level drain, life drain]
#  spell: [magic, sleep, fireball, lightning bolt, magic missile]
#  staff: [staves, rod]
#  petrification: [stone, turn to stone, turned to stone, petrify, petrified]
#  confusion: [confused]
#  hold person: [hold]
#  charm: [charm person, charmed]
#  death: [death ray, death magic]
#  careful: [cautiously]
#  patient: [slowly, taking my time, take my time]
#  hurried: [quickly, hastily]

# Each weapon's size, for weapon_damage: by_size. small, medium or large. [ours]
#weapons:
#  unarmed: small
#  dagger: small
#  knife: small
#  dart: small
#  sling: small
#  short sword: small
#  sword: medium
#  long sword: medium
#  axe: medium
#  hand axe: medium
#  mace: medium
#  club: medium
#  flail: medium
#  hammer: medium
#  staff: medium
#  spear: medium
#  javelin: small
#  bow: medium
#  shortbow: medium
#  longbow: medium
#  crossbow: medium
#  battle axe: large
#  two-handed sword: large
#  halberd: large
#  polearm: large
#  lance: large

# ---- Fights. The figures are from White Box: FMAG (2016), unless marked. ----

#combat:
  # against_ac: a d20 and a bonus must reach the ascending AC. always_hit: the damage, less armour.
  # checks: attack and defence are plain checks, so /attack is not used.
#  attacks: against_ac
  # Whether a 20 always hits and a 1 always misses.
#  naturals: false
  # either: an AC of 11 or more is ascending, and less is descending. Or all are ascending.
#  bare_ac: either
  # Ascending, for a sheet with no AC of its own. Ring is [ours].
#  armor_class: {none: 10, leather: 12, ring: 13, chain: 14, plate: 16}
#  shield: 1
  # The damage of a weapon or a monster, unless it has its own. [Robson]
#  usual_damage: 1d6
  # Weapons with their own damage, such as {dagger: d4}.
#  damage: {}
#  missiles: [dart, sling, javelin, bow, shortbow, longbow, crossbow]
  # The modifier from each score upwards, such as {1: -1, 9: 0, 13: 1}. Or none.
#  modifiers: none
  # The attributes whose modifiers go on melee hits and damage, on missile hits and AC, and on each
  # hit die. Or none.
#  melee: none
#  aim: none
#  hardiness: none
  # An attribute that takes any damage past 0 hit points, followed by a save to stay up. Or none.
#  wounds: none
#  monster_die: d6
  # A monster's bonus to hit, and the least that it saves on, from each number of hit dice upwards.
#  monster_bonus: {0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9, 10: 10, 11: 11,
#                  12: 12, 13: 13, 14: 14, 15: 15}
#  monster_saves: {0: 19, 1: 18, 2: 17, 3: 16, 4: 15, 5: 14, 6: 13, 7: 12, 8: 11, 9: 10, 10: 9,
#                  11: 8, 12: 7, 13: 6, 14: 5, 15: 4, 16: 3, 17: 2, 18: 1}
  # Whether 3+1 hit dice attack as 4.
#  plus_is_a_die: false
  # A class whose rows of saves a monster uses instead. Or none.
#  monsters_save_as: none
  # Morale breaks on a roll over the monster's score, or else this one [ours].
#  morale_dice: 2d6
#  morale: 7
  # An attribute on which morale is a save instead. Or none.
#  morale_save: none
  # XP by hit dice, or none; for each hit die past that row; and for each gold piece.
#  xp: {0: 10, 1: 15, 2: 30, 3: 60, 4: 120, 5: 240, 6: 400, 7: 600, 8: 800, 9: 1100}
#  xp_for_each_more: 300
#  xp_for_gold: 1
  # XP by hit dice for a monster such as 3+1, where that is worth more than 3. Or none.
#  xp_with_plus: none
#  retainer_share: 50%

# For each class, by level: its bonus to hit, its hit dice, and the XP that the level needs. Past
# the last XP figure, each level needs twice the one before. also names other classes that use the
# same rows, and a class called anyone serves those with none.
#advancement:
#  fighter:
#    also: [paladin, ranger]
#    attack: 0 1 2 2 3 4 4 5 6 6
#    hit_dice: 1+1 2 3 4 5 6 7 8 9 10
#    xp: 0 2000
#  cleric:
#    also: [druid]
#    attack: 0 0 0 1 1 2 2 3 4 5
#    hit_dice: 1 2 3 3+1 4 5 6 6+1 7 8
#    xp: 0 1500
#  thief:
#    also: [assassin, monk]
#    attack: 0 0 0 1 1 2 2 3 4 5
#    hit_dice: 1 2 3 3+1 4 5 6 6+1 7 8
#    xp: 0 1250
#  magic-user:
#    attack: 0 0 0 0 1 1 2 2 3 3
#    hit_dice: 1 1+1 2 2+1 3 3+1 4 4+1 5 5+1
#    xp: 0 2500

# ---- Locks, time and tables. The table, its outcomes, monsters and tables are secret. ----

# Careful work: the player declares time or care, and a failure is rolled for the GM alone. [Cygnus]
#finesse:
  # The dice for locks and traps: a rung, or d20.
#  dice: very difficult
  # check: players see their check, but never the failure table. nothing: they see neither.
#  player_sees: check
  # Whether a stiff lock must be oiled before it is tried again.
#  stiff_needs_oil: false
  # An attempt at least this long, such as 1 hour, is one rung easier. Or never.
#  ease_after: never

  # A d6 is rolled on the declared row: + is mild, 0 is middling, X is the worst.
  # The idea is from Cygnus, but these rows are [ours]. Your table replaces this one whole.
#  table:
#    reckless: {time: 10s, results: X X X X 0 +}
#    hurried: {time: 1m, results: X X X 0 0 +}
#    careful: {time: 5m, results: X X 0 0 + +}
#    patient: {time: 20m, results: X 0 0 + + +}

  # What can be attempted. check names the task that is rolled, and dice its difficulty.
  # The outcomes for locks and traps follow Cygnus, in our words; the other two are [ours].
#  tasks:
#    lock:
#      check: pick locks
#      outcomes:
#        "+": The lock goes stiff. Oil will loosen it, and it can take one more try.
#        "0": This lock has the rogue stumped, for now.
#        X: The lock is jammed for good.
#    trap:
#      check: disarm traps
#      outcomes:
#        "+": The trap all but springs, then jams. Everyone is safe.
#        "0": The trap springs slowly, with warning enough to halve the damage.
#        X: The trap springs, for full damage.
#    disguise:
#      dice: difficult
#      outcomes:
#        "+": The flaw is noticed in time. Try again.
#        "0": The disguise passes at a distance only.
#        X: The disguise fools nobody.
#    poison:
#      check: brew poison
#      dice: difficult
#      outcomes:
#        "+": The batch is spoiled, but the ingredients are saved.
#        "0": The poison comes out at half strength.
#        X: The brewer is exposed to the poison.

# Dungeon time, for /turn. [ours]
#clock:
  # The length of a turn.
#  turn: 10 minutes
  # How many turns each light burns.
#  lights: {torch: 6, lantern: 24}
  # A rest is due after this many turns without one. Or never.
#  rest_after: 5
  # The GM is whispered a wandering-monster check this often, in turns. Or never.
#  wandering_every: 2
  # The chance that a monster comes.
#  wandering_chance: 1-in-6
  # A table from below to roll when one does. Or none.
#  wandering_table: none
  # A player who would move the clock by more than this needs the GM's word. Or never.
#  ask_gm_over: 1 hour

# Random tables, for /table. Only GMs can roll or see one, unless it says public: true. [ours]
# A table is a plain list, or dice with entries by range. Dice in an entry are rolled, and a name
# in angle brackets rolls on that table:
#   "crypt: [2d4 skeletons, 1d3 ghouls guarding <loot>]"
#   "loot: {dice: 1d6, entries: {1-4: nothing, 5-6: 3d6x10 gold}}"
#tables:
#  reaction:
#    public: true
#    dice: 2d6
#    entries:
#      2: Attacks at once
#      3-5: Hostile, and looking for a reason
#      6-8: Wary, and waits to see
#      9-11: Willing to talk
#      12: Glad of the company
#  surprise:
#    public: true
#    dice: 1d6
#    entries:
#      1-2: Surprised
#      3-6: Not surprised

# Stat lines for /fight, which only GMs see. The game also remembers any that you type.
#   "ghoul: HD 2, AC 6, D 1d3/1d3/1d6, ML 9"
#monsters: {}
