#include "cli/story/story_flags.h"

#include <iostream>
#include <string>

#include "absl/strings/match.h"
#include "common/status.h"
#include "common/utf8.h"
#include "platform/config/folders.h"
#include "platform/files/files.h"
#include "services/mediator/sentences/compiler.h"
#include "services/mediator/sessions/story_cache.h"

namespace diorama::cli {

absl::StatusOr<pddl::Source> ReadTextFile(const std::string& path, size_t most) {
  const absl::StatusOr<std::string> bytes = ReadFile(path, most);
  if (!bytes.ok()) return absl::InvalidArgumentError(bytes.status().message());
  ASSIGN_OR_RETURN(std::string text, DecodeFile(*bytes, path));
  return pddl::Source{path, std::move(text)};
}

Parameters TaskParameters() {
  return {{.name = "DOMAIN", .help = "A .story file, or a PDDL domain", .required = true},
          {.name = "PROBLEM", .help = "After a PDDL domain, its problem"}};
}

bool IsWritten(const Arguments& arguments) {
  return absl::EndsWithIgnoreCase(arguments.Text("DOMAIN"), ".story");
}

absl::Status CheckTaskArguments(const Arguments& arguments) {
  if (IsWritten(arguments) != arguments.Has("PROBLEM")) return absl::OkStatus();
  return IsWritten(arguments)
             ? Invalid("unexpected ", Quoted(arguments.Text("PROBLEM")),
                       "; a .story file needs no problem")
             : Invalid(
                   "PROBLEM is required after a PDDL domain, or name a .story file; see --help");
}

absl::Status ReportFaults(const v1::CompiledStory& story, const std::string& file, bool strict) {
  std::vector<std::string> errors;
  for (const v1::StoryFault& fault : story.faults()) {
    if (fault.warning() && !strict) {
      std::cerr << "warning: " + sentences::FaultText(fault, file) + "\n";
    } else {
      errors.push_back(sentences::FaultText(fault, file));
    }
  }
  if (errors.empty()) return absl::OkStatus();
  for (size_t i = 0; i + 1 < errors.size(); ++i) std::cerr << "diorama: " + errors[i] + "\n";
  const bool cannot_end = absl::IsNotFound(sentences::StatusOf(story, file));
  return cannot_end ? absl::NotFoundError(errors.back()) : Invalid(errors.back());
}

absl::StatusOr<v1::CompiledStory> CompileStoryFile(const pddl::Source& file, bool foresee,
                                                   bool strict) {
  const std::string name = DecodeText(file.name);
  ASSIGN_OR_RETURN(v1::CompiledStory story,
                   sentences::Compile(file.text, {name, FoldersFromEnvironment().data, foresee}));
  RETURN_IF_ERROR(ReportFaults(story, name, strict));
  return story;
}

Parameters StoryParameters(const Parameters& more) {
  const Parameters shared = {
      {"--player", "NAME", "Who the player is (default: the X of the problem's (player X))"},
      {"--policy", "LIST",
       "What to try when an action breaks the plan, in order (default: "
       "accommodate,revise,intervene)"},
      {"--budget", "N", "The work that each policy may spend on a turn, in steps of about 10 ns"},
      {"--strict", "", "Refuse PDDL that would get a warning"}};
  return TaskParameters() + shared + more;
}

absl::StatusOr<v1::CreateSessionRequest> ReadStoryArguments(const Arguments& arguments,
                                                            bool must_end) {
  RETURN_IF_ERROR(CheckTaskArguments(arguments));
  v1::CreateSessionRequest request;
  v1::SessionSettings& settings = *request.mutable_settings();
  settings.set_player(DecodeText(arguments.Text("--player")));
  for (const std::string& policy : arguments.List("--policy")) {
    settings.add_policies(DecodeText(policy));
  }
  if (arguments.Has("--policy") && settings.policies().empty()) {
    return absl::InvalidArgumentError("--policy: name accommodate, revise or intervene");
  }
  ASSIGN_OR_RETURN(const int64_t budget,
                   arguments.Integer("--budget", 1, mediation::kMaxBudget, 0));
  settings.mutable_budgets()->set_accommodate(static_cast<int32_t>(budget));
  settings.mutable_budgets()->set_revise(static_cast<int32_t>(budget));
  settings.mutable_budgets()->set_intervene(static_cast<int32_t>(budget));

  v1::Story& story = *request.mutable_story();
  constexpr size_t kMost = mediator::kMaxStoryFileBytes;
  ASSIGN_OR_RETURN(pddl::Source domain, ReadTextFile(arguments.Text("DOMAIN"), kMost));
  story.set_domain_file(DecodeText(domain.name));
  if (IsWritten(arguments)) {
    RETURN_IF_ERROR(CompileStoryFile(domain, must_end, arguments.Has("--strict")).status());
    story.set_sentences(std::move(domain.text));
    return request;
  }
  ASSIGN_OR_RETURN(pddl::Source problem, ReadTextFile(arguments.Text("PROBLEM"), kMost));
  story.set_problem_file(DecodeText(problem.name));
  story.set_domain(std::move(domain.text));
  story.set_problem(std::move(problem.text));
  story.set_strict(arguments.Has("--strict"));
  return request;
}

}  // namespace diorama::cli
