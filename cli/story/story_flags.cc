#include "cli/story/story_flags.h"

#include <string>

#include "common/status_macros.h"
#include "common/utf8.h"
#include "platform/files/files.h"
#include "services/mediator/mediation/settings.h"
#include "services/mediator/sessions/story_shelf.h"

namespace diorama::cli {
namespace {

absl::StatusOr<std::string> ReadText(const std::string& path) {
  const absl::StatusOr<std::string> bytes = ReadFile(path, mediator::kMaxStoryFileBytes);
  if (!bytes.ok()) return absl::InvalidArgumentError(bytes.status().message());
  return DecodeFile(*bytes, path);
}

}  // namespace

std::vector<Parameter> StoryParameters(const std::vector<Parameter>& more) {
  std::vector<Parameter> parameters = {
      {.name = "DOMAIN", .help = "A PDDL domain file", .required = true},
      {.name = "PROBLEM", .help = "A PDDL problem file", .required = true},
      {"--player", "NAME", "Who the player is (default: the X of the problem's (player X))"},
      {"--policy", "LIST",
       "What to try when an action breaks the plan, in order (default: "
       "accommodate,revise,intervene)"},
      {"--budget", "N", "The work that each policy may spend on a turn, in steps of about 10 ns"},
      {"--strict", "", "Refuse PDDL that would get a warning"}};
  parameters.insert(parameters.end(), more.begin(), more.end());
  return parameters;
}

absl::StatusOr<v1::CreateSessionRequest> ReadStoryArguments(const Arguments& arguments) {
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
  story.set_domain_file(DecodeText(arguments.Text("DOMAIN")));
  story.set_problem_file(DecodeText(arguments.Text("PROBLEM")));
  ASSIGN_OR_RETURN(*story.mutable_domain(), ReadText(arguments.Text("DOMAIN")));
  ASSIGN_OR_RETURN(*story.mutable_problem(), ReadText(arguments.Text("PROBLEM")));
  story.set_strict(arguments.Has("--strict"));
  return request;
}

}  // namespace diorama::cli
