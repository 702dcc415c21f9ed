// Where a plot's events happen, and with what.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "services/mediator/learning/plot_graph.h"

namespace diorama::mediator::learning {

struct Setting {
  struct Location {
    std::string name;
    // The one that it opens from. Empty for the first.
    std::string beside;
  };
  struct Prop {
    std::string name;
    // A character who has it at the start, or else a location.
    std::string holder;
    std::string location;
  };
  struct Scene {
    std::string location;
    // Where its actor ends up, if that is elsewhere.
    std::string destination;
    // Other characters who must be there.
    std::vector<std::string> company;
    // A prop that changes hands, and who gets it. Empty for the actor.
    std::string prop;
    std::string receiver;
  };

  // The main one first, then the street if people come and go.
  std::vector<Location> locations;
  std::vector<Prop> props;
  // One for each of the graph's events.
  std::vector<Scene> scenes;
  // Where each character starts.
  std::map<std::string, std::string> starts;
};

Setting FindSetting(const PlotGraph& graph, const std::vector<Clause>& clauses,
                    const Dictionary& dictionary);

}  // namespace diorama::mediator::learning
