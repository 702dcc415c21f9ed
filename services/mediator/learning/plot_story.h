#pragma once

#include <string>
#include <vector>

#include "diorama/v1/plots.pb.h"
#include "services/mediator/learning/plot_graph.h"
#include "services/mediator/learning/setting.h"

namespace diorama::mediator::learning {

// Fills in the domain, problem and staging of `learnt`. Each event is an action, which can be taken
// just when the graph allows. The goal is that every event but the optional ones is past.
void WriteStory(const PlotGraph& graph, const Setting& setting, const std::vector<Clause>& clauses,
                const std::string& title, const std::string& player, v1::LearntPlot& learnt);

}  // namespace diorama::mediator::learning
