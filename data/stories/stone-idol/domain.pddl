; The Stone Idol: lifting it brings the roof down, unless its plinth is wedged. A story that the
; revision of the domain saves.
(define (domain stone-idol)
  (:requirements :strips :typing :negative-preconditions :conditional-effects)
  (:types character location item plinth - object)
  (:predicates
    (player ?who - character)
    (inventory)
    (connected ?from - location ?to - location)
    (at ?thing - object ?where - location)
    (on ?item - item ?plinth - plinth)
    (has ?who - character ?item - item)
    (wedge ?item - item)
    (trapped ?plinth - plinth)
    (caved-in ?where - location))

  (:action walk
    :parameters (?who - character ?from - location ?to - location)
    :precondition (and (at ?who ?from) (connected ?from ?to) (not (caved-in ?from))
                       (not (caved-in ?to)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action take
    :parameters (?who - character ?item - item ?where - location)
    :precondition (and (at ?who ?where) (at ?item ?where))
    :effect (and (not (at ?item ?where)) (has ?who ?item)))

  (:action jam
    :parameters (?who - character ?plinth - plinth ?item - item ?where - location)
    :precondition (and (at ?who ?where) (at ?plinth ?where) (has ?who ?item) (wedge ?item)
                       (trapped ?plinth))
    :effect (and (not (has ?who ?item)) (not (trapped ?plinth))))

  (:action lift
    :parameters (?who - character ?item - item ?plinth - plinth ?where - location)
    :precondition (and (at ?who ?where) (at ?plinth ?where) (on ?item ?plinth))
    :effect (and (not (on ?item ?plinth)) (has ?who ?item)
                 (when (trapped ?plinth) (caved-in ?where)))))
