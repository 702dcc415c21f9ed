#include "services/mediator/learning/learn.h"

#include <iostream>
#include <string>

#include "cli/commands/commands.h"
#include "cli/messages.h"
#include "cli/output_flags.h"
#include "cli/story/story_flags.h"
#include "common/utf8.h"
#include "common/words.h"
#include "pipeline/files/output_folder.h"
#include "platform/json/json.h"
#include "services/mediator/learning/handler.h"

namespace diorama::cli {
namespace {

namespace learning = mediator::learning;

absl::StatusOr<v1::LearnRequest> ReadLearnRequest(const Arguments& arguments) {
  v1::LearnRequest request;
  ASSIGN_OR_RETURN(pddl::Source corpus,
                   ReadTextFile(arguments.Text("CORPUS"), learning::kMaxCorpusBytes));
  request.set_file(DecodeText(corpus.name));
  request.set_corpus(std::move(corpus.text));
  request.set_player(DecodeText(arguments.Text("--player")));
  ASSIGN_OR_RETURN(const int64_t stories,
                   arguments.Integer("--tell", 0, learning::kMaxTellings, 0));
  request.set_stories(static_cast<int32_t>(stories));
  ASSIGN_OR_RETURN(const int64_t seed, arguments.Integer("--seed", 0, UINT32_MAX, 1));
  request.set_seed(static_cast<uint32_t>(seed));
  if (!arguments.Has("--events")) return request;
  v1::Plot plot;
  RETURN_IF_ERROR(ReadJsonFile(arguments.Text("--events"), plot));
  for (const v1::Plot::Event& event : plot.events()) {
    v1::StatedEvent& stated = *request.add_events();
    stated.set_label(event.label());
    *stated.mutable_sentences() = event.sentences();
  }
  return request;
}

absl::Status RunLearn(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const v1::LearnRequest request, ReadLearnRequest(arguments));
  const std::string folder = arguments.Text("--out", ".");
  RETURN_IF_ERROR(pipeline::CheckOutputFolder(folder));
  ASSIGN_OR_RETURN(const v1::LearntPlot learnt,
                   learning::Handler{FoldersFromEnvironment().wordnet}.LearnPlot(request));
  const v1::Plot& plot = learnt.plot();
  ASSIGN_OR_RETURN(const std::vector<std::string> notes,
                   pipeline::WriteOutput(folder,
                                         {.stem = "plot",
                                          .subject = plot,
                                          .files = {{"plot.json", ToJson(plot)},
                                                    {"plot.dot", learnt.dot()},
                                                    {"domain.pddl", learnt.domain()},
                                                    {"problem.pddl", learnt.problem()},
                                                    {"staging.json", ToJson(learnt.staging())}}},
                                         arguments.Has("--overwrite")));
  PrintNotes(learnt.notes());
  PrintNotes(notes);
  for (int i = 0; i < learnt.stories_size(); ++i) {
    std::cout << (i > 0 ? "\n" : "") << learnt.stories(i).text();
  }
  std::cerr << Counted(plot.events_size(), "event") << ", "
            << Counted(plot.before_size(), "ordering") << " and "
            << Counted(plot.exclusive_size(), "exclusion") << " are in " << folder << "\n";
  return absl::OkStatus();
}

}  // namespace

Command LearnCommand() {
  return {.name = "learn",
          .summary = "Learn a plot from people's accounts, and make it a story to play",
          .parameters = {{.name = "CORPUS",
                          .help = "A sentence a line, with ### or a blank line between accounts",
                          .required = true},
                         kOutFlag,
                         {"--player", "NAME", "Whom to play (default: the busiest character)"},
                         {"--events", "FILE", "A plot.json whose events and labels are to be kept"},
                         {"--tell", "N", "Also print so many new stories"},
                         {"--seed", "N", "Draws those stories (default: 1)"},
                         kOverwriteFlag},
          .run = RunLearn};
}

}  // namespace diorama::cli
