; Martha needs the key from Ann. Osk is hungry, and the story has no need of him.
(define (problem letter) (:domain manor)
  (:objects ann martha - woman  julian osk - man  hall study pantry attic garden - room
            key seal - thing  pie - food  trunk - chest)
  (:init
    (player ann) (door hall study) (door hall pantry) (door study attic) (door hall garden)
    (at trunk pantry) (locked trunk) (opens key trunk) (in letter trunk) (at ann hall)
    (at martha attic) (at julian hall) (at osk garden) (has ann key) (has julian knife)
    (at seal attic) (at pie study) (intends martha (has martha letter))
    (intends osk (fed osk)) (intends julian (has julian seal)))
  (:goal (and (has martha letter) (has ann seal))))
