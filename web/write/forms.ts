// What a new writer starts from, and the sentences that they are likeliest to want.

export const FIRST_STORY = `"The Sealed Letter"

The Hall is a room. "Rain taps at the fanlight."
The Study is north of the Hall. The Attic is above the Study.
The oak door is a locked door. It is east of the Hall and west of the Pantry.
The brass key unlocks the oak door.

The desk is a supporter in the Study. The brass key is on the desk.
The chest is a closed container in the Pantry. The letter and the wax are in the chest.

Martha is a woman in the Attic.
Martha says "Bring me the letter, and see that it is sealed."

To seal the letter with the wax:
    now the letter is sealed;
    say "You press the wax down with your thumb."

The story ends when Martha has the letter and the letter is sealed.
`;

export const FORMS: [string, string][] = [
  [
    "Rooms",
    'The Cellar is below the Hall. "It smells of apples."\nThe Cellar looks like "wine cellar with 3 barrels".',
  ],
  [
    "Things",
    "The box is a closed container in the Cellar. A coin is in the box.\nThe ring is hidden under the rug.",
  ],
  [
    "People",
    'Julian is a man in the Hall. Julian carries a pipe.\nJulian wants the coin. Julian says "Good evening."',
  ],
  [
    "Secrets",
    'The affair is a secret. "They met in Vienna."\nJulian knows the affair. The diary reveals the affair.',
  ],
  [
    "Actions",
    'To light the lamp:\n    the player must have the matches;\n    now the lamp is lit;\n    say "The wick catches."',
  ],
  [
    "Rules",
    'After taking the coin, now Julian is angry.\nThe player cannot go to the Cellar unless the lamp is lit: "Too dark."',
  ],
  [
    "Endings",
    'The player wins when Julian has the coin: "He is delighted."\nThe player loses when Julian is angry: "He calls the police."',
  ],
];
