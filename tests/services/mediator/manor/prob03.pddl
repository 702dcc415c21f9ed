; Open facts, and nobody who wants anything.
(define (problem search) (:domain manor)
  (:objects ann martha - woman  julian osk - man  hall study pantry attic garden - room
            key seal - thing  pie - food  trunk - chest)
  (:init
    (player ann) (door hall study) (door hall pantry) (door study attic) (door hall garden)
    (at trunk pantry) (locked trunk) (opens key trunk) (in letter trunk) (at ann hall)
    (at osk garden) (oneof (at key attic) (at key garden) (at key study) (has osk key))
    (oneof (at seal attic) (in seal trunk)))
  (:goal (and (has ann letter) (has ann seal))))
