"""What things are worth to the app as it chooses, in HP."""

FALL = 20.0
ATTACK = 9.0
STATUS = 4.0
SEAL = 7.0
#: An effect that lasts the scene, on one fighter.
LASTING = 6.0
#: For each point or section.
MP = 0.15
IP = 2.0
SECTION = 9.0
#: More than anything is worth: a Fabula or Ultima Point is for its player to spend.
POINT = 10_000.0
#: Healing is worth this much of its HP to someone in Crisis.
HEALING = 0.7
