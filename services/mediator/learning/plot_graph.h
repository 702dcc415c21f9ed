// Which events come before which, and which never happen together.
#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "common/random.h"
#include "diorama/v1/plots.pb.h"
#include "services/mediator/learning/events.h"

namespace diorama::mediator::learning {

using EventSet = std::bitset<kMaxEvents>;

struct PlotEvent : Event {
  std::string id;
  bool is_renamed = false;
  double share = 0;   // Of the accounts.
  double moment = 0;  // The mean of its sentences'.
  std::vector<std::string> actors;
  // All that are before it, however indirectly.
  EventSet earlier;
  EventSet excludes;
  // As in v1::Plot::Event.
  EventSet needs;
  bool optional = false;
  bool conditional = false;
};

struct PlotGraph {
  // Each is after those that are earlier.
  std::vector<PlotEvent> events;
  // The busiest first.
  std::vector<std::string> characters;
};

PlotGraph LearnGraph(const std::vector<Event>& events, const std::vector<Clause>& clauses,
                     const Dictionary& dictionary);

// The words of `field` that at least `share` of an event's sentences have, the commonest first.
std::vector<std::string> CommonWords(const Event& event, const std::vector<Clause>& clauses,
                                     std::vector<std::string> Clause::* field, double share);

// A new story that obeys the graph, as indices of its events.
std::vector<int> Tell(const PlotGraph& graph, Random& random);

v1::Plot PlotMessage(const PlotGraph& graph, const std::vector<Clause>& clauses);

// For Graphviz.
std::string Draw(const v1::Plot& plot);

}  // namespace diorama::mediator::learning
