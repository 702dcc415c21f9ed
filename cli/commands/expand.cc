// `expand` and `places`, which print what the expander knows.
#include <algorithm>

#include "absl/strings/str_join.h"
#include "cli/commands/commands.h"
#include "cli/messages.h"
#include "cli/scene_flags.h"
#include "common/words.h"
#include "embedded/embedded_services.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

// Without --all. ConceptNet can give hundreds.
constexpr int kMostDroppedShown = 25;
// In the list of a building's rooms.
constexpr int kThingsOfRoom = 5;

void PrintReading(const v1::ExpandReply& reply) {
  // A place's name alone needs no gloss.
  if (reply.phrases_size() < 2) return;
  for (const v1::Phrase& phrase : reply.phrases()) {
    const bool understood = phrase.state() != v1::Phrase::NOT_UNDERSTOOD;
    std::cout << Quoted(phrase.text()) << ": " << (understood ? phrase.reading() : "not understood")
              << "\n";
  }
  std::cout << "\n";
}

void PrintTable(const v1::ExpandReply& reply, bool all) {
  size_t width = 0;
  for (const v1::Thing& item : reply.items()) width = std::max(width, item.name().size());
  const int shown =
      all ? reply.rejected_size() : std::min(reply.rejected_size(), kMostDroppedShown);
  for (int i = 0; i < shown; ++i) width = std::max(width, reply.rejected(i).name().size());
  const int name_width = static_cast<int>(width);
  std::cout << absl::StrFormat("%s, %.0f m²\n%5s  %-*s  %6s  %-10s  %s\n", reply.place().name(),
                               reply.place().area(), "count", name_width, "kept", "likely",
                               "source", "why");
  for (const v1::Thing& item : reply.items()) {
    std::cout << absl::StrFormat("%5d  %-*s  %6.2f  %-10s  %s\n", item.count(), name_width,
                                 item.name(), item.likelihood(), item.source(), item.reason());
  }
  for (const v1::Relation& wish : reply.wishes().relations()) {
    std::cout << "wished: " << wish.subject() << " " << wish.label() << " " << wish.object()
              << "\n";
  }
  if (shown > 0) std::cout << "\n       dropped\n";
  for (int i = 0; i < shown; ++i) {
    const v1::Rejected& dropped = reply.rejected(i);
    std::cout << absl::StrFormat("       %-*s  %6s  %-10s  %s\n", name_width, dropped.name(), "",
                                 dropped.source(), dropped.reason());
  }
  if (shown < reply.rejected_size()) {
    std::cout << "       and " << reply.rejected_size() - shown << " more; --all shows them\n";
  }
  for (const std::string& credit : reply.credits()) std::cout << "\n" << credit << "\n";
}

void PrintRooms(const v1::ExpandReply& reply) {
  int width = 0;
  for (const v1::SpaceBrief& space : reply.spaces()) {
    width = std::max(width, static_cast<int>(space.id().size()));
  }
  std::cout << absl::StrFormat("%-*s  %5s  %-11s  %s\n", width, "room", "m²", "use", "holds");
  for (const v1::SpaceBrief& space : reply.spaces()) {
    std::vector<std::string> things;
    for (int i = 0; i < std::min(space.things_size(), kThingsOfRoom); ++i) {
      things.push_back(space.things(i).name());
    }
    std::cout << absl::StrFormat("%-*s  %4.0f  %-11s  %s\n", width, space.id(),
                                 space.place().area(),
                                 absl::AsciiStrToLower(v1::Use::Access_Name(space.use().access())),
                                 absl::StrJoin(things, ", "));
  }
  std::cout << "\n";
}

absl::Status Expand(const Arguments& arguments) {
  v1::ExpandRequest request;
  request.set_prompt(arguments.Text("PROMPT"));
  request.set_explain(true);
  ASSIGN_OR_RETURN(const int64_t limit,
                   arguments.Integer("--limit", 0, std::numeric_limits<int32_t>::max(), 0));
  request.set_limit(static_cast<int32_t>(limit));
  RETURN_IF_ERROR(ApplySeed(arguments, request));
  v1::SceneRequest directed;
  RETURN_IF_ERROR(ApplyDirectionFlags(arguments, directed));
  request.set_extent(directed.extent());
  request.mutable_direction()->set_period(directed.period());
  request.mutable_direction()->set_wealth(directed.wealth());
  for (const std::string& source : arguments.List("--sources")) request.add_sources(source);

  RETURN_IF_ERROR(LookUpIfAsked(arguments, request.prompt()));
  embedded::EmbeddedServices services(EmbeddedEnvironment());
  ASSIGN_OR_RETURN(const v1::ExpandReply reply, services.Expand(request).get());
  PrintNotes(reply.notes());
  if (arguments.Has("--json")) {
    std::cout << ToJson(reply);
  } else {
    PrintReading(reply);
    if (!reply.spaces().empty()) PrintRooms(reply);
    PrintTable(reply, arguments.Has("--all"));
  }
  return absl::OkStatus();
}

absl::Status ListPlaces(const Arguments& arguments) {
  embedded::EmbeddedServices services(EmbeddedEnvironment());
  ASSIGN_OR_RETURN(const v1::ListPlacesReply known, services.ListPlaces({}).get());
  if (arguments.Has("--json")) {
    std::cout << ToJson(known);
    return absl::OkStatus();
  }
  const auto& names = arguments.Has("--things")  ? known.things()
                      : arguments.Has("--sites") ? known.sites()
                                                 : known.places();
  for (const v1::KnownName& name : names) {
    if (arguments.Has("--buildings") && !HasName(name.lineage(), "building")) continue;
    std::cout << name.name() << "\n";
  }
  return absl::OkStatus();
}

}  // namespace

Command ExpandCommand() {
  return {
      .name = "expand",
      .summary = "Say what is in a place, best first, and why",
      .parameters = {{.name = "PROMPT",
                      .help = "A place or a description of one: \"small office with two desks\"",
                      .required = true,
                      .many = true},
                     {"--json", "", "Print the reply as JSON"},
                     {"--limit", "N", "Keep at most N things"},
                     {"--seed", "N", "Show one room's draw, not all that may be there"},
                     {"--all", "", "Show everything that was dropped"},
                     kExtentFlag,
                     kDirectionFlags[0],
                     kDirectionFlags[1],
                     kSourcesFlag,
                     kLiveFlag},
      .run = Expand};
}

Command PlacesCommand() {
  return {
      .name = "places",
      .summary = "List the rooms and buildings that have facts of their own",
      .parameters = {{"--things", "", "List the things instead"},
                     {"--buildings", "", "List only the places that are whole buildings"},
                     {"--sites", "", "List the places in the open instead"},
                     {"--json", "", "Print all of them as JSON, with their other names and kinds"}},
      .run = ListPlaces};
}

}  // namespace diorama::cli
