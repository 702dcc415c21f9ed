#include <iostream>

#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/scene_flags.h"
#include "common/status.h"
#include "common/utf8.h"
#include "embedded/embedded_services.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

constexpr int kMaxResults = 100;

absl::Status Run(const Arguments& arguments) {
  v1::SearchModelsRequest request;
  request.set_words(DecodeText(arguments.Text("WORDS")));
  ASSIGN_OR_RETURN(const int limit, arguments.Integer("--limit", 1, kMaxResults, 0));
  request.set_limit(limit);
  ApplyModelFlags(arguments, *request.mutable_filter());
  embedded::EmbeddedServices services(EmbeddedEnvironment());
  ASSIGN_OR_RETURN(const v1::SearchModelsReply found,
                   services.Ask<v1::SearchModelsReply>("Assets", "SearchModels", request).get());
  if (arguments.Has("--json")) {
    std::cout << ToJson(found);
    return absl::OkStatus();
  }
  for (const v1::Model& model : found.assets()) {
    std::cout << absl::StrFormat("%-28s %5.2f x %4.2f x %4.2f m  %-10s %s\n", model.name(),
                                 model.size().width(), model.size().height(), model.size().depth(),
                                 model.credit().licence(), model.source());
  }
  return absl::OkStatus();
}

}  // namespace

Command AssetsSearchCommand() {
  return {.name = "search",
          .summary = "List the models that some words match, best first",
          .parameters =
              Parameters{
                  {.name = "WORDS", .help = "Like: office chair", .required = true, .many = true},
                  {"--limit", "N", "The most to list; 10 by default"}} +
              kModelFlags + Parameters{{"--json", "", "Print JSON"}},
          .run = Run};
}

}  // namespace diorama::cli
