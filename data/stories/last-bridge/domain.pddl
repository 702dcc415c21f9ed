; The Last Bridge: the medicine must cross the gorge. A story that only intervention saves.
(define (domain last-bridge)
  (:requirements :strips :typing :negative-preconditions :equality)
  (:types character location item bridge - object)
  (:predicates
    (player ?who - character)
    (inventory)
    (connected ?from - location ?to - location)
    (between ?bridge - bridge ?from - location ?to - location)
    (at ?thing - object ?where - location)
    (has ?who - character ?item - item)
    (sharp ?item - item)
    (medicine ?item - item)
    (cut ?bridge - bridge)
    (ill ?who - character))

  (:action cross
    :parameters (?who - character ?bridge - bridge ?from - location ?to - location)
    :precondition (and (at ?who ?from) (between ?bridge ?from ?to) (not (cut ?bridge))
                       (not (ill ?who)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action cut-ropes
    :parameters (?who - character ?bridge - bridge ?item - item ?from - location ?to - location)
    :precondition (and (at ?who ?from) (between ?bridge ?from ?to) (not (cut ?bridge))
                       (has ?who ?item) (sharp ?item))
    :effect (cut ?bridge))

  ; What happens instead, when the story cannot do without the bridge.
  (:action cut-ropes-fails
    :parameters (?who - character ?bridge - bridge ?item - item ?from - location ?to - location)
    :precondition (has ?who ?item)
    :effect (not (sharp ?item)))

  ; With no "-fails" form, it fails with no effect.
  (:action throw-away
    :parameters (?who - character ?item - item)
    :precondition (and (player ?who) (has ?who ?item))
    :effect (not (has ?who ?item)))

  (:action give
    :parameters (?who - character ?item - item ?to - character ?where - location)
    :precondition (and (not (= ?who ?to)) (has ?who ?item) (at ?who ?where) (at ?to ?where))
    :effect (and (not (has ?who ?item)) (has ?to ?item)))

  (:action drink
    :parameters (?who - character ?item - item)
    :precondition (and (ill ?who) (has ?who ?item) (medicine ?item))
    :effect (and (not (has ?who ?item)) (not (ill ?who)))))
