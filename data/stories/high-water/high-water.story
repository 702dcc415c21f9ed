"High Water"

The story headline is "The river is rising, and the village below is asleep."
The story colour is "#5fae7a".

When play begins, say "It has rained on the tops for three days, and tonight the old dam began to talk. Your father has gone to sit on the sluice, as though that would help. Two miles down the valley, Netherby has put out its lamps. There is a beacon on the far side of the river that has not been lit in your lifetime, and you are the only one left to light it."

Chapter 1 - The valley

The player is a girl called Tamsin. She is in the Farmyard. She carries a crust. The crust is edible.
The description of the crust is "Your supper, or what you had time for."
The crust looks like "bread".

The Farmyard is a room. "Rain drums on the barn roof. One gap leads to the pasture, and the lane runs off into the pines."
The Pasture is north of the Farmyard. "The flock has gone up to the top wall without being told. Animals know."
The Pasture is a meadow.
The Pine Forest is east of the Farmyard. "It is almost dry under the pines, and the roar of the river comes from everywhere. A path drops to the water, and smoke drifts between the trunks."
The Camp is north of the Pine Forest. "A turf hut, and a charcoal stack that has smouldered since Tuesday."
The Camp is a glade.
The Riverbank is south of the Pine Forest. "The river is the colour of tea and as high as you have ever seen it. Whole trees go by."
The Riverbank is a meadow.
The rope bridge is a bridge. It is east of the Riverbank and west of the Scree.
The rope bridge is broken.
The description of the rope bridge is "[if the rope bridge is broken]One hand-rope has parted, and the planks hang on their sides.[otherwise]Your knots are holding. It would be best not to study them.[end if]"
The description of the Scree is "Loose stone, all of it wet. The track climbs on to the beacon, past a black gap in the crag."
The Scree is a clearing.
The Cave is east of the Scree. The Cave is dark. "The beacon-keepers kept their stores here, in the days when there were beacon-keepers."
The Beacon Hill is north of the Scree. "The wind leans on you. Far below is the dark smudge that is Netherby."
The Beacon Hill is a meadow.

Chapter 2 - The goat

The tool chest is a closed container in the Farmyard. The hatchet and the lantern are in the tool chest.
The tool chest looks like "chest". The hatchet looks like "hand axe".
The description of the lantern is "[if the lantern is lit]It burns low and steady behind its horn panes.[otherwise]It has a candle in it, and you have nothing to light it with.[end if]"

Duchess is a goat in the Pasture. "A goat of strong opinions, tied to a stake by twenty feet of the best rope on the farm."
Duchess carries the rope. The rope looks like "coil of rope".
Duchess says "Meh." Duchess looks like "sheep".
The apple tree is in the Farmyard. "Bare, but for something caught in the fork."
The apple is hidden in the apple tree. The apple is edible.

After giving the apple to Duchess:
    now Duchess is busy;
    say "She takes it as her due, and turns her horns the other way."

Instead of giving the crust to Duchess, say "She looks at the crust, and then at you. It will have to be something better."

To untie Duchess:
    Duchess must have the rope;
    Duchess must be busy, or say "She lowers her head. You have been here before, and you still have the mark.";
    now the player has the rope;
    understand "take [the rope]", "untie [the rope]";
    say "You slip the knot and coil the rope. She will make for high ground, and be there before you."

To mend the rope bridge with the rope:
    the rope bridge must be broken;
    the player must know the hitch, or say "Any knot that you know would slip in the wet. Someone who has worked on the river would know a better.";
    now the rope bridge is mended;
    now the rope is nowhere;
    understand "tie [the rope] to [the rope bridge]", "repair [the rope bridge]", "fix [the rope bridge]";
    say "Twice round, over, and under itself. You haul, and the planks come level one after another."

The player cannot cross the rope bridge while the rope bridge is broken: "Not with one hand-rope gone."

To swim in the Riverbank:
    it is harmful;
    say "You are a strong swimmer. So was the ash tree that has just gone by.";
    end the story in defeat saying "The river has you".

Chapter 3 - The charcoal burner

Old Garth is a man in the Camp. "He worked the ferry until they built the dam, and has not forgiven anybody."
The charcoal stack is in the Camp. It is fixed in place. "Red shows through a crack in the turf."
The charcoal stack looks like "campfire".

Old Garth says "Go home. I have had no supper, and I do not talk without."
Old Garth says "Ferrymen knew a thing or two. Nobody asks." when Old Garth is fed.
Old Garth says "Are you still here? Run!" when Old Garth knows the dam.

The dam is a topic. "It is leaking at the foot, and will not see morning."
The player knows the dam.
The hitch is a secret. "The ferryman's hitch: twice round, over, and under itself. The wetter it gets, the harder it bites."
The pitch store is a secret. "The keepers left a pot of pitch in the cave, behind the cairn."
Old Garth knows the hitch and the pitch store.

After giving the crust to Old Garth:
    now Old Garth is fed;
    say "He eats it in two bites, and looks at you as though you had just arrived."

Old Garth keeps the hitch secret until Old Garth is fed: "No supper, no talk."
Old Garth says "Give me your wrist. Twice round, over, under itself. Now pull. There." about the hitch.
Old Garth keeps the pitch store secret until Old Garth knows the dam: "The beacon is no toy. What would you want with it?"
Old Garth says "Wet wood will never catch by itself. There is pitch in the cave, behind the cairn. I put it there." about the pitch store.

After telling Old Garth about the dam:
    now Old Garth wants to be in the Pasture;
    now the player knows the pitch store;
    Old Garth says "I told them. Forty years I told them! You will want pitch, girl: in the cave, behind the cairn. I am for high ground."

The player can tell Old Garth about the dam only when the player knows the hitch: "He is not listening to anything but his stomach, and you have not asked him about the bridge."

To light the lantern at the charcoal stack:
    the player must have the lantern;
    now the lantern is lit;
    say "You push a straw into the crack, and carry the flame across in your cupped hand."

Chapter 4 - The beacon

The dead pine is in the Pine Forest. It is fixed in place. "It died standing, and its lower branches are as dry as biscuit."
The dead pine looks like "dead tree".
The kindling is a thing. The indefinite article of the kindling is "some". The kindling looks like "firewood".

To chop the dead pine with the hatchet:
    the dead pine must not be chopped;
    now the dead pine is chopped;
    now the player has the kindling;
    understand "cut [the dead pine]";
    say "You take an armful, and button it inside your coat."

The cairn is in the Cave. It is fixed in place. "A heap of stones, like a dozen others in here."
The cairn looks like "rock".
The pitch pot is hidden behind the cairn. The pitch pot looks like "pot".
The player can search the cairn only when the player knows the pitch store: "There are a dozen such heaps, and no time to pull down all of them."

The beacon is in the Beacon Hill. It is fixed in place.
The description of the beacon is "[if the beacon is laid]Kindling below and logs above, the way your father lays the stove.[otherwise]An iron basket, full of logs that have been rained on for years.[end if]"
The beacon looks like "brazier".

To lay the beacon with the kindling:
    now the beacon is laid;
    now the kindling is nowhere;
    understand "put [the kindling] in [the beacon]";
    say "You drag out the wettest logs, and build a nest in the middle."

To tar the beacon with the pitch pot:
    the beacon must be laid, or say "Lay some dry wood first.";
    now the beacon is tarred;
    understand "pour [the pitch pot] on [the beacon]";
    say "It comes out slowly, as black as the night."

To light the beacon with the lantern:
    the lantern must be lit, or say "The lantern is out.";
    the beacon must be laid and tarred, or say "You hold the candle to it until your fingers burn. It wants dry wood, and pitch.";
    now the beacon is lit;
    say "For a moment there is nothing. Then it goes up with a thump that you feel in your ribs."

The objective is "Lay the beacon with dry wood and pitch, and light it" when the rope bridge is mended.
The objective is "Find a rope and a knot that will hold, and mend the bridge" when the Riverbank is seen.
The objective is "Find a way across the river to the beacon".
After going to the Riverbank, now the Riverbank is seen.

The story ends in victory saying "Netherby wakes" when the beacon is lit:
    "One window shows yellow, then five, and then the church bell starts. You watch a string of lanterns wind up the far side of the valley, and you count them until you are sure. The dam goes at ten past four. It takes the mill, the bridge and the whole of Water Lane, and not one soul. Something nudges your elbow. It is Duchess."
