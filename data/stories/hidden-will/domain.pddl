; The Hidden Will: the butler hides it, and the heir must find it. A story that the revision of
; events saves.
(define (domain hidden-will)
  (:requirements :strips :typing :negative-preconditions)
  (:types character location item furniture - object)
  (:predicates
    (player ?who - character)
    (servant ?who - character)
    (inventory)
    (connected ?from - location ?to - location)
    ; The back stairs, which only servants know.
    (passage ?from - location ?to - location)
    (at ?thing - object ?where - location)
    (has ?who - character ?item - item)
    (in ?item - item ?furniture - furniture)
    (closed ?furniture - furniture)
    (burnt ?furniture - furniture))

  (:action walk
    :parameters (?who - character ?from - location ?to - location)
    :precondition (and (player ?who) (at ?who ?from) (connected ?from ?to))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action sneak
    :parameters (?who - character ?from - location ?to - location)
    :precondition (and (servant ?who) (at ?who ?from) (passage ?from ?to))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action hide
    :parameters (?who - character ?item - item ?furniture - furniture ?where - location)
    :precondition (and (servant ?who) (has ?who ?item) (at ?who ?where) (at ?furniture ?where)
                       (not (burnt ?furniture)))
    :effect (and (not (has ?who ?item)) (in ?item ?furniture)))

  (:action open
    :parameters (?who - character ?furniture - furniture ?where - location)
    :precondition (and (player ?who) (at ?who ?where) (at ?furniture ?where) (closed ?furniture)
                       (not (burnt ?furniture)))
    :effect (not (closed ?furniture)))

  (:action take
    :parameters (?who - character ?item - item ?furniture - furniture ?where - location)
    :precondition (and (player ?who) (at ?who ?where) (at ?furniture ?where) (in ?item ?furniture)
                       (not (closed ?furniture)) (not (burnt ?furniture)))
    :effect (and (not (in ?item ?furniture)) (has ?who ?item)))

  (:action burn
    :parameters (?who - character ?furniture - furniture ?where - location)
    :precondition (and (player ?who) (at ?who ?where) (at ?furniture ?where)
                       (not (burnt ?furniture)))
    :effect (burnt ?furniture)))
