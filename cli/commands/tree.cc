#include <iostream>
#include <string>

#include "cli/commands/commands.h"
#include "cli/output_flags.h"
#include "cli/story/story_flags.h"
#include "common/status.h"
#include "platform/files/files.h"
#include "services/mediator/mediation/exploration.h"
#include "services/mediator/sessions/story_cache.h"

namespace diorama::cli {
namespace {

constexpr int kDefaultDepth = 4;
constexpr int kMaxDepth = 1000;
constexpr int kDefaultStates = 10'000;
constexpr int kMaxStates = 1'000'000;

absl::Status Run(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const int64_t depth, arguments.Integer("--depth", 1, kMaxDepth, kDefaultDepth));
  ASSIGN_OR_RETURN(const int64_t states,
                   arguments.Integer("--max-states", 1, kMaxStates, kDefaultStates));
  ASSIGN_OR_RETURN(const v1::CreateSessionRequest request,
                   ReadStoryArguments(arguments, /*must_end=*/true));
  ASSIGN_OR_RETURN(const auto story,
                   mediator::StoryCache().Open(request.story(), request.settings()));
  for (const std::string& warning : story->warnings) std::cerr << "warning: " << warning << "\n";

  const std::string drawing = arguments.Text("--dot");
  if (drawing != "-") RETURN_IF_ERROR(CheckOutputFile(arguments, drawing, "digraph story {"));

  mediation::Mediator mediator;
  ASSIGN_OR_RETURN(const mediation::Turn first, mediator.Begin(story->story));
  if (first.attempts.front().result == mediation::Result::kOutOfBudget) {
    return absl::ResourceExhaustedError("the search for the story's first plan ran out of budget");
  }
  if (first.next.status() == mediation::Status::kDeadEnd) {
    return absl::NotFoundError("the story has no plan from its initial state");
  }
  const mediation::Exploration tree =
      mediation::Explore(mediator, first.next, static_cast<int>(depth), static_cast<int>(states));
  if (tree.truncated) {
    std::cerr << "stopped at " << states << " states; raise --max-states to see the whole depth\n";
  }

  if (drawing == "-") {
    std::cout << mediation::Draw(tree);
    std::cerr << mediation::Report(tree);
    return absl::OkStatus();
  }
  if (!drawing.empty()) RETURN_IF_ERROR(WriteFileAtomically(drawing, mediation::Draw(tree)));
  std::cout << mediation::Report(tree);
  return absl::OkStatus();
}

}  // namespace

Command TreeCommand() {
  return {.name = "tree",
          .summary = "Try every move of a story's player, and say which ones kill the story",
          .parameters = StoryParameters(
              {{"--depth", "N", "How many turns to look ahead (default: 4)"},
               {"--max-states", "N", "Where to stop if the tree is large (default: 10000)"},
               {"--dot", "FILE", "Also draw the tree for Graphviz; - for the standard output"},
               kOverwriteFlag}),
          .run = Run};
}

}  // namespace diorama::cli
