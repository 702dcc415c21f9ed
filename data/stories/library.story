[What every .story starts from: the kinds, the properties and the everyday actions. It is written in
the language of docs/writing.md, and is read anew for each story. An action that a story has no use
for is left out of its PDDL.]

Section 1 - Kinds

A room, a thing and a topic are kinds of object.
A character, a door, a container, a supporter and a device are kinds of thing.
A secret, a clue and a rumour are kinds of topic.
A man, a woman and an animal are kinds of character.
A gate, a hatch, a bridge, a staircase and a ladder are kinds of door.

Understand "place" or "location" as a room.
Understand "item" or "prop" or "backdrop" as a thing.
Understand "person" or "people" as a character.
Understand "subject" or "fact" or "rumor" as a topic.
Understand "trapdoor" as a hatch.
Understand "stairs" or "stair" or "stairway" or "steps" as a staircase.
Understand "footbridge" or "drawbridge" as a bridge.

A boy, a king, a prince, a lord, a gentleman, a monk, a butler, a footman, a watchman, a ferryman,
a fisherman and a policeman are kinds of man.
A girl, a queen, a princess, a lady, a nun, a maid, a widow, a witch and a housekeeper are kinds of
woman.
A child, a guard, a soldier, a knight, a captain, a sailor, a pirate, a thief, a prisoner, a
detective, an inspector, a suspect, a doctor, a nurse, a priest, a wizard, a merchant, a shopkeeper,
an innkeeper, a bartender, a cook, a gardener, a servant, a clerk, a librarian, a teacher, a
professor, a scientist, an engineer, a farmer, a shepherd, a blacksmith, a hermit, a stranger, a
keeper, a ghost, a robot, a troll and a goblin are kinds of character.
A cat, a dog, a horse, a goat, a parrot, a crow, a wolf, a bear and a dragon are kinds of animal.

Section 2 - Properties

[The first of each pair is the fact in the PDDL, and a thing is the second unless it is said not to be.]

A thing can be closed or open.
A thing can be locked or unlocked.
A thing can be openable.
A thing can be lockable.
A thing can be portable or fixed in place.
A thing can be scenery.
A thing can be hidden or found.
A thing can be edible or inedible.
A thing can be wearable.
A thing can be switched on or switched off.
A thing can be lit or unlit.
A thing can be broken or mended.
A thing can be full or empty.
A thing can be wet or dry.
A thing can be dirty or clean.
A room can be dark or lighted.
A character can be asleep or awake.
A character can be dead or alive.
A character can be tied or untied.

Understand "shut" as closed.
Understand "opened" as open.
Understand "fixed" or "immovable" as fixed in place.
Understand "on" or "turned on" as switched on.
Understand "off" or "turned off" as switched off.
Understand "repaired" as mended.
Understand "sleeping" as asleep.
Understand "tied up" as tied.

A thing is usually portable.
A character, a door and a supporter are usually fixed in place.
A door is usually closed and openable.
A bridge, a staircase and a ladder are usually open and unopenable.

Things called "chest", "trunk", "safe", "vault", "wardrobe", "cupboard", "cabinet", "locker",
"dresser", "desk", "table", "bed", "bench", "sofa", "armchair", "bookcase", "shelf", "counter",
"altar", "fireplace", "hearth", "stove", "oven", "furnace", "piano", "statue", "fountain", "well",
"tree", "boulder", "barrel", "crate", "coffin", "lever", "button", "winch", "console", "machine",
"generator", "window", "boat" or "door" are usually fixed in place.

Section 3 - Going

[What "anyone can" do is open to each character who wants something. The other actions are the
player's, and a character's only if they bring about the very thing that the character wants.]

Anyone can go from here to a room (called the destination):
    here must lead to the destination;
    here must adjoin the destination;
    the destination must be lighted or the actor must have something lit, or say "It is too dark that way, without a light.";
    now the actor is in the destination;
    it is called "go to [the destination]";
    understand "enter [the destination]", "go into [the destination]", "walk to [the destination]", "visit [the destination]", "reach [the destination]", "leave [here]", "go from [here]";
    say "You go to [the destination].";
    others see "[The actor] goes to [the destination]."

Anyone can go through a door from here to a room (called the destination):
    here must lead to the destination;
    the door must be between here and the destination;
    the door must be unlocked, or say "[The door] is locked.";
    the door must be open, or say "[The door] is closed.";
    the destination must be lighted or the actor must have something lit, or say "It is too dark that way, without a light.";
    now the actor is in the destination;
    it is called "go to [the destination]";
    understand "enter [the destination]", "go into [the destination]", "walk to [the destination]", "visit [the destination]", "reach [the destination]", "leave [here]", "go from [here]", "go from [here] to [the destination]";
    understand "go through [the door]", "enter [the door]", "cross [the door]", "climb [the door]";
    say "You go by [the door] to [the destination].";
    others see "[The actor] goes by [the door] to [the destination]."

Section 4 - Having

Anyone can take a portable thing (called the item):
    the item must be in here;
    now the actor has the item;
    understand "get [the item]", "pick up [the item]", "pick [the item] up", "grab [the item]";
    say "You take [the item].";
    others see "[The actor] takes [the item]."

Anyone can take a portable thing (called the item) from a supporter:
    the item must be on the supporter;
    now the actor has the item;
    it is called "take [the item]";
    understand "get [the item]", "pick up [the item]", "pick [the item] up", "grab [the item]", "take [the item] off [the supporter]";
    say "You take [the item] from [the supporter].";
    others see "[The actor] takes [the item] from [the supporter]."

Anyone can take a portable thing (called the item) out of a container:
    the container must be open, or say "[The container] is closed.";
    the item must be in the container;
    now the actor has the item;
    it is called "take [the item]";
    understand "get [the item]", "pick up [the item]", "pick [the item] up", "grab [the item]", "take [the item] from [the container]";
    say "You take [the item] out of [the container].";
    others see "[The actor] takes [the item] out of [the container]."

To drop a thing (called the item):
    the actor must have the item, or say "You do not have [the item].";
    the actor must not wear the item, or say "You must take [the item] off first.";
    now the item is in here;
    it is minor;
    understand "put down [the item]", "put [the item] down";
    say "You put down [the item].";
    others see "[The actor] puts down [the item]."

To put a thing (called the item) on a supporter:
    the actor must have the item, or say "You do not have [the item].";
    the actor must not wear the item, or say "You must take [the item] off first.";
    the item must not be a supporter and the item must not be a container, or say "There is no room for that.";
    now the item is on the supporter;
    it is minor;
    understand "place [the item] on [the supporter]", "set [the item] on [the supporter]", "put [the item] onto [the supporter]";
    say "You put [the item] on [the supporter].";
    others see "[The actor] puts [the item] on [the supporter]."

To put a thing (called the item) in a container:
    the actor must have the item, or say "You do not have [the item].";
    the actor must not wear the item, or say "You must take [the item] off first.";
    the container must be open, or say "[The container] is closed.";
    the item must not be a supporter and the item must not be a container, or say "There is no room for that.";
    now the item is in the container;
    it is minor;
    understand "put [the item] into [the container]", "place [the item] in [the container]", "insert [the item] into [the container]", "insert [the item] in [the container]";
    say "You put [the item] in [the container].";
    others see "[The actor] puts [the item] in [the container]."

To give a thing (called the item) to a person:
    the actor must have the item, or say "You do not have [the item].";
    the actor must not wear the item, or say "You must take [the item] off first.";
    the person must be awake and alive, or say "[The person] does not stir.";
    the person must be interested in the item, or say "[The person] has no use for [the item].";
    now the person has the item;
    understand "give [the person] [the item]", "hand [the item] to [the person]", "offer [the item] to [the person]";
    say "You give [the item] to [the person].";
    others see "[The actor] gives [the item] to [the person].";
    the person sees "[The actor] gives you [the item]."

To wear a wearable thing (called the item):
    the actor must have the item, or say "You do not have [the item].";
    the actor must not wear the item, or say "You are wearing that already.";
    now the actor wears the item;
    understand "put on [the item]", "put [the item] on", "don [the item]";
    say "You put on [the item].";
    others see "[The actor] puts on [the item]."

To take off a wearable thing (called the item):
    the actor must wear the item, or say "You are not wearing that.";
    now the actor does not wear the item;
    it is minor;
    understand "take [the item] off", "remove [the item]";
    say "You take off [the item].";
    others see "[The actor] takes off [the item]."

To eat an edible thing (called the item):
    the actor must have the item, or say "You do not have [the item].";
    now the item is nowhere;
    it is harmful;
    say "You eat [the item].";
    others see "[The actor] eats [the item]."

Section 5 - Opening

Anyone can open an openable door:
    the door must be closed, or say "[The door] is open already.";
    the door must be unlocked, or say "[The door] is locked.";
    now the door is open;
    say "You open [the door].";
    others see "[The actor] opens [the door]."

Anyone can open an openable container:
    the container must be closed, or say "[The container] is open already.";
    the container must be unlocked, or say "[The container] is locked.";
    now the container is open;
    say "You open [the container].";
    others see "[The actor] opens [the container]."

To close an openable thing:
    the thing must be open, or say "[The thing] is closed already.";
    now the thing is closed;
    it is minor;
    understand "shut [the thing]";
    say "You close [the thing].";
    others see "[The actor] closes [the thing]."

Anyone can unlock a lockable thing with a thing (called the key):
    the thing must be locked, or say "[The thing] is not locked.";
    the actor must have the key, or say "You do not have the key.";
    the key must unlock the thing, or say "[The key] does not fit.";
    now the thing is unlocked;
    understand "unlock [the thing]", "use [the key] on [the thing]";
    say "You unlock [the thing] with [the key].";
    others see "[The actor] unlocks [the thing] with [the key]."

To lock a lockable thing with a thing (called the key):
    the thing must be unlocked, or say "[The thing] is locked already.";
    the thing must be closed, or say "You must close [the thing] first.";
    the actor must have the key, or say "You do not have the key.";
    the key must unlock the thing, or say "[The key] does not fit.";
    now the thing is locked;
    it is minor;
    understand "lock [the thing]";
    say "You lock [the thing] with [the key].";
    others see "[The actor] locks [the thing] with [the key]."

To switch on a device:
    the device must be switched off, or say "[The device] is on already.";
    now the device is switched on;
    understand "switch [the device] on", "turn on [the device]", "turn [the device] on";
    say "You switch on [the device].";
    others see "[The actor] switches on [the device]."

To switch off a device:
    the device must be switched on, or say "[The device] is off already.";
    now the device is switched off;
    understand "switch [the device] off", "turn off [the device]", "turn [the device] off";
    say "You switch off [the device].";
    others see "[The actor] switches off [the device]."

Section 6 - Looking and talking

[An action with no "now" is offered only where a story's own rule gives it something to do.]

To examine a thing:
    understand "search [the thing]", "read [the thing]", "look at [the thing]", "look in [the thing]", "look under [the thing]", "look behind [the thing]", "inspect [the thing]", "study [the thing]";
    say "You look closely at [the thing].";
    others see "[The actor] looks closely at [the thing]."

To talk to a person:
    the person must be awake and alive, or say "[The person] does not stir.";
    it is talk;
    understand "talk with [the person]", "speak to [the person]", "speak with [the person]", "greet [the person]";
    say "You talk with [the person].";
    others see "[The actor] talks with [the person]."

To show a thing (called the item) to a person:
    the actor must have the item, or say "You do not have [the item].";
    the person must be awake and alive, or say "[The person] does not stir.";
    it is talk;
    understand "show [the person] [the item]";
    say "You show [the item] to [the person].";
    others see "[The actor] shows [the item] to [the person]."

To ask a person about an object (called the subject):
    the person must not be the player;
    the person must be awake and alive, or say "[The person] does not stir.";
    the person must know the subject, or say "[The person] can tell you nothing about that.";
    the actor must not know the subject, or say "You have heard all there is about that.";
    now the actor knows the subject;
    it is talk;
    understand "question [the person] about [the subject]", "talk to [the person] about [the subject]";
    say "You ask [the person] about [the subject].";
    others see "[The actor] asks [the person] about [the subject]."

To tell a person about an object (called the subject):
    the person must be awake and alive, or say "[The person] does not stir.";
    the actor must know the subject, or say "You know nothing about that.";
    the person must be interested in the subject, or say "[The person] is not interested.";
    the person must not know the subject, or say "[The person] knows that already.";
    now the person knows the subject;
    it is talk;
    understand "tell [the person] [the subject]", "tell [the subject] to [the person]";
    say "You tell [the person] about [the subject].";
    others see "[The actor] tells [the person] about [the subject].";
    the person sees "[The actor] tells you about [the subject]."
