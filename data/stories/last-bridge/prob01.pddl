; Tam has the only tonic, there is one bridge, and Wren is too ill to have done anything unseen.
(define (problem the-gorge)
  (:domain last-bridge)
  (:objects tam wren - character
            woods cabin - location
            tonic knife - item
            rope-bridge - bridge)
  (:init
    (player tam) (inventory) (at tam woods) (has tam tonic) (has tam knife)
    (medicine tonic) (sharp knife)
    (at wren cabin) (ill wren)
    (connected woods cabin) (connected cabin woods)
    (between rope-bridge woods cabin) (between rope-bridge cabin woods))
  (:goal (not (ill wren))))
