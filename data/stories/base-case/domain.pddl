; Base Case: Jane must free Fox from a military base, and every way out leads back in.
; After the game in Robertson and Young (2015). The first parameter of an action is who does it.
(define (domain base-case)
  (:requirements :strips :typing :negative-preconditions :disjunctive-preconditions)
  (:types character location door prop kind view - object
          card computer - prop)
  (:constants hero prisoner guard keycard terminal base specialbase woods cave sand - kind
              rooms follow three-d - view)
  (:predicates
    (player ?who - character)
    (type ?thing - object ?kind - kind)
    (inventory)
    (camera ?view - view)
    (at ?thing - object ?where - location)
    (has ?who - character ?card - card)
    (connected ?from - location ?to - location)
    (nodoor ?from - location ?to - location)
    (between ?door - door ?from - location ?to - location)
    (locked ?door - door)
    (opens ?card - card ?door - door)
    (tied ?who - character)
    ; To take a card sets it off. Until then, each guard keeps to one room.
    (alarm)
    ; A guard's beat: the only locations that they enter.
    (beat ?who - character ?where - location)
    ; To reach a location with (exit ...) together is to escape, into the next problem.
    (exit ?where - location)
    ; No card opens the way to the location with (freedom ...). Only the computer does.
    (freedom ?where - location))

  (:action walk
    :parameters (?who - character ?from - location ?to - location)
    :precondition (and (at ?who ?from) (connected ?from ?to) (nodoor ?from ?to)
                       (player ?who) (not (tied ?who)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action walk-through
    :parameters (?who - character ?door - door ?from - location ?to - location)
    :precondition (and (at ?who ?from) (connected ?from ?to) (between ?door ?from ?to)
                       (not (locked ?door)) (player ?who) (not (tied ?who)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  ; A prisoner goes only where the player leads.
  (:action follow
    :parameters (?who - character ?leader - character ?from - location ?to - location)
    :precondition (and (at ?who ?from) (nodoor ?from ?to) (type ?who prisoner) (not (tied ?who))
                       (player ?leader) (at ?leader ?to))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action follow-through
    :parameters (?who - character ?leader - character ?door - door ?from - location ?to - location)
    :precondition (and (at ?who ?from) (between ?door ?from ?to) (not (locked ?door))
                       (type ?who prisoner) (not (tied ?who)) (player ?leader) (at ?leader ?to))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action march
    :parameters (?who - character ?from - location ?to - location)
    :precondition (and (at ?who ?from) (connected ?from ?to) (nodoor ?from ?to) (beat ?who ?to)
                       (alarm) (not (tied ?who)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action march-through
    :parameters (?who - character ?door - door ?from - location ?to - location)
    :precondition (and (at ?who ?from) (connected ?from ?to) (between ?door ?from ?to)
                       (not (locked ?door)) (beat ?who ?to) (alarm) (not (tied ?who)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action take
    :parameters (?who - character ?card - card ?where - location)
    :precondition (and (at ?who ?where) (at ?card ?where)
                       (not (tied ?who)) (not (type ?who guard)))
    :effect (and (not (at ?card ?where)) (has ?who ?card) (alarm)))

  (:action drop
    :parameters (?who - character ?card - card ?where - location)
    :precondition (and (player ?who) (at ?who ?where) (has ?who ?card))
    :effect (and (not (has ?who ?card)) (at ?card ?where)))

  (:action give
    :parameters (?who - character ?card - card ?friend - character ?where - location)
    :precondition (and (player ?who) (at ?who ?where) (has ?who ?card) (at ?friend ?where)
                       (type ?friend prisoner) (not (tied ?friend)))
    :effect (and (not (has ?who ?card)) (has ?friend ?card)))

  (:action unlock
    :parameters (?who - character ?door - door ?card - card ?from - location ?to - location)
    :precondition (and (at ?who ?from) (between ?door ?from ?to) (locked ?door)
                       (has ?who ?card) (opens ?card ?door) (not (tied ?who)))
    :effect (not (locked ?door)))

  (:action untie
    :parameters (?who - character ?captive - character ?where - location)
    :precondition (and (at ?who ?where) (at ?captive ?where) (tied ?captive)
                       (not (tied ?who)) (not (type ?who guard)))
    :effect (not (tied ?captive))))
