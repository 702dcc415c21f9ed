; The Spare Flint: the lighthouse must be lit tonight. A story that accommodation saves.
(define (domain spare-flint)
  (:requirements :strips :typing)
  (:types character location item lamp - object)
  (:predicates
    (player ?who - character)
    (keeper ?who - character)
    (inventory)
    (connected ?from - location ?to - location)
    (at ?thing - object ?where - location)
    (has ?who - character ?item - item)
    (over-the-sea ?where - location)
    (makes-fire ?item - item)
    (lit ?lamp - lamp))

  (:action walk
    :parameters (?who - character ?from - location ?to - location)
    :precondition (and (at ?who ?from) (connected ?from ?to))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action take
    :parameters (?who - character ?item - item ?where - location)
    :precondition (and (at ?who ?where) (at ?item ?where))
    :effect (and (not (at ?item ?where)) (has ?who ?item)))

  (:action give
    :parameters (?who - character ?item - item ?to - character ?where - location)
    :precondition (and (player ?who) (keeper ?to) (has ?who ?item) (at ?who ?where) (at ?to ?where))
    :effect (and (not (has ?who ?item)) (has ?to ?item)))

  (:action throw-away
    :parameters (?who - character ?item - item ?where - location)
    :precondition (and (player ?who) (has ?who ?item) (at ?who ?where) (over-the-sea ?where))
    :effect (not (has ?who ?item)))

  (:action light
    :parameters (?who - character ?lamp - lamp ?item - item ?where - location)
    :precondition (and (keeper ?who) (has ?who ?item) (makes-fire ?item)
                       (at ?who ?where) (at ?lamp ?where))
    :effect (lit ?lamp)))
