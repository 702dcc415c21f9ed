"Night Deposit"

The story headline is "One bank, one guard, and a necklace that was yours to begin with."
The story colour is "#4aa8ff".
The story is set in a bank.

When play begins, say "Halloran's Bank took your grandmother's emeralds against a loan that she had already repaid. The courts took six years to say that the receipt was lost. You have taken three weeks, a job with the cleaners, and a partner called Wick who can open anything that is not being watched. It is ten past two, and the staff door has just clicked shut behind you."

Chapter 1 - The bank

The player is a woman called Nell. She is in the Storeroom. She carries a torch. The torch is lit.
The torch looks like "flashlight".

The Storeroom is a room. "Mops, bleach, and the staff door that you came in by. This is the way out, too."
The Staff Kitchen is north of the Storeroom. "A kettle, a rota, and a note about other people's milk."
The Staff Kitchen looks like "break room".
The Banking Hall is east of the Staff Kitchen. "Marble, brass and the smell of polish. The guard has an office on this floor. The manager is upstairs, and the money is down."
The Banking Hall looks like "bank".
The Security Office is north of the Banking Hall. "Six screens show six grey rooms. One of them is the vault."
The Manager's Office is above the Banking Hall. "Mr Halloran's carpet is deeper than it needs to be."
The Manager's Office looks like "lavish office".
The steel gate is a locked gate. It is south of the Basement and north of the Vault.
The Basement is below the Banking Hall. "Pipes, ledgers and the hum of the mains. Behind the steel gate is the vault."
The Basement looks like "archive".
The description of the Vault is "Four hundred little doors, and behind each of them something that somebody misses."
The Vault looks like "bank vault".

Chapter 2 - The guard

Dunphy is a guard in the Security Office. He carries the gate key. The gate key unlocks the steel gate.
The description of Dunphy is "[if Dunphy is asleep]His chin is on his tie, and he is smiling.[otherwise]Sixty, kind, and awake. He has not looked away from those screens in an hour.[end if]"
Dunphy says "Bank's closed, miss. Staff only."
Dunphy says "Evening, Nell. They have you on nights as well? I would give my pension for a cup of something." when the player wears the overall.

The locker is a closed container in the Storeroom. The overall is in the locker. The overall is wearable.
The description of the overall is "Blue nylon. Nobody has ever looked twice at anyone wearing it."
The overall looks like "coat".

The player cannot go to the Security Office unless the player wears the overall: "Dunphy knows you as a cleaner. In black from head to foot, he would know you as something else."

The worktop is a supporter in the Staff Kitchen. The worktop looks like "kitchen counter".
The mug is on the worktop. The description of the mug is "[if the mug is full]Cocoa, hot and very sweet.[otherwise]It says WORLD'S BEST GRANDAD.[end if]"
The kettle is on the worktop. It is fixed in place.

To make cocoa with the mug:
    the player must be in the Staff Kitchen, or say "The kettle is in the staff kitchen.";
    now the mug is full;
    understand "fill [the mug]", "boil kettle";
    say "You make it the way he likes it, with three sugars."

The manager's desk is a supporter in the Manager's Office. The manager's desk looks like "executive desk".
The sleeping pills are hidden in the manager's desk.
The description of the sleeping pills is "Mr Halloran has trouble sleeping. You are glad to hear it."
The sleeping pills look like "medicine bottle".

To stir the sleeping pills into the mug:
    the player must have the sleeping pills and the mug;
    the mug must be full, or say "He will hardly take them dry.";
    now the mug is drugged;
    now the sleeping pills are nowhere;
    understand "put [the sleeping pills] in [the mug]", "drug [the mug]";
    say "One tablet, crushed with a spoon. He has a grandson's birthday on Sunday, and you mean him to be there."

The player can give the mug to Dunphy only when the mug is drugged: "Plain cocoa would only keep him awake."

After giving the mug to Dunphy:
    now Dunphy is asleep;
    say "He tells you about the grandson, and gets as far as the bicycle."

To lift the gate key from Dunphy:
    Dunphy must have the gate key;
    Dunphy must be asleep, or say "Not while he is looking at you.";
    now the player has the gate key;
    understand "steal [the gate key]", "take [the gate key]";
    say "You unclip it from his belt, and straighten his cap."

Chapter 3 - The alarm

The recorder is a device in the Security Office. It is switched on and fixed in place.
The description of the recorder is "[if the recorder is switched on]The tape turns. Whatever the vault's camera sees, the police will see tomorrow.[otherwise]The tape is still.[end if]"
The recorder looks like "control desk".
The player can switch off the recorder only when Dunphy is asleep: "Dunphy would notice. It is the one thing that he is paid to notice."

The alarm panel is in the Basement. It is fixed in place and armed.
The description of the alarm panel is "[if the alarm panel is armed]A keypad, a red lamp, and a wire that runs into the frame of the gate.[otherwise]The lamp is green.[end if]"
The alarm panel looks like "control panel".

The portrait is in the Manager's Office. It is fixed in place. "The first Halloran, with his hand on a Bible, or possibly in it. The frame hangs a little away from the wall."
The portrait looks like "painting".
The alarm code is a secret. "It is pencilled on the back of the portrait: 1929, a good year for Hallorans."
The portrait reveals the alarm code.

To disarm the alarm panel:
    the player must know the alarm code, or say "Four digits. Halloran forgets everything, so he will have written them down.";
    now the alarm panel is not armed;
    understand "enter code", "type code";
    say "The red lamp thinks about it, and turns green."

After opening the steel gate when the alarm panel is armed:
    end the story in defeat saying "Bells";
    say "The gate moves one inch, and every bell in the street goes off."

Chapter 4 - The box

Wick is a man in the Storeroom. "Seventy years old, in a cardigan, with the steadiest hands in the county."
Wick says "I do not go near a vault until the gate is open and the camera is dead. Then you give me a number."
Wick says "Told you. Like a tin of sardines." when the deposit box is open.

The filing cabinet is a closed container in the Basement. The register is in the filing cabinet.
The description of the register is "Who keeps what, and where. Something is tucked in at the page for your name."
The register looks like "book".
The box number is a clue. "The emeralds are in box 214."
The register reveals the box number.
The receipt is hidden in the register.
The description of the receipt is "'Repaid in full', signed and stamped. It was never lost at all."
The receipt looks like "letter".

The deposit box is a locked container in the Vault. It is fixed in place. The emeralds are in the deposit box.
The deposit box looks like "safe". The emeralds look like "jewel box".
The description of the emeralds is "Smaller than you remember, and greener."

The player can tell Wick about the box number only when the steel gate is open and the recorder is switched off: "'Gate open, camera dead,' says Wick, and goes back to his crossword."

After telling Wick about the box number:
    now Wick wants the deposit box to be open;
    say "Wick folds his newspaper, and takes a roll of small tools from his cardigan."

Wick can crack the deposit box:
    Wick must know the box number;
    the deposit box must be locked;
    now the deposit box is open;
    say "Wick lays his ear against box 214, hums four bars of a hymn, and it is open."

The player cannot go to the Vault while the recorder is switched on: "The camera over the gate is still turning. You would be on every front page by Friday."

Chapter 5 - Away

To slip away in the Storeroom:
    the player must have the emeralds, or say "Not without the emeralds.";
    now the player is away;
    understand "escape", "leave bank";
    say "You ease the staff door open. It has begun to rain."

The objective is "Get back to the storeroom, and slip away" when the player has the emeralds.
The objective is "Take the emeralds from the vault" when the deposit box is open.
The objective is "Find the number of the box, and tell Wick" when the steel gate is open and the recorder is switched off.
The objective is "Stop the camera, silence the alarm and open the gate" when Dunphy is asleep.
The objective is "Find a kind way to put the guard to sleep".

The story ends in victory saying "Repaid in full" when the player is away and the player has the receipt:
    "Halloran cannot report the theft without explaining the receipt, which your solicitor now keeps in a frame. Your grandmother wears the emeralds to the shops."

The story ends in victory saying "Clean away" when the player is away:
    "Your grandmother keeps them in the flour bin, and takes them out on Sundays. If only you had found some proof that they were hers, she could have worn them."
