#include "cli/commands/commands.h"
#include "cli/messages.h"
#include "cli/output_flags.h"
#include "cli/store_flags.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/handler.h"
#include "services/expander/import/download.h"
#include "services/expander/import/importer.h"
#include "services/expander/import/look_up.h"

namespace diorama::cli {
namespace {

constexpr int64_t kMegabyte = 1'000'000;

void PrintReport(const expander::ImportReport& report) {
  PrintNotes(report.notes);
  if (report.assertions > 0 || report.facts_files == 0) {
    std::cerr << absl::StrFormat("read %d assertions, and kept the %d that a room can use; ",
                                 report.assertions, report.kept);
  }
  if (report.facts_files > 0) {
    std::cerr << "read " << Counted(report.facts_files, "facts file") << "; ";
  }
  std::cerr << (report.changed ? "the knowledge has a new version\n" : "nothing is new\n");
  if (report.changed && report.kept > 0) std::cerr << expander::kConceptNetCredit << "\n";
}

absl::Status ImportFiles(const Environment& environment,
                         const std::vector<std::filesystem::path>& files) {
  ProgressLine progress;
  const auto show = [&](const expander::ImportProgress& at) {
    const std::string share = at.share > 0 ? absl::StrFormat(" (%.0f%%)", at.share * 100) : "";
    progress.Show(absl::StrFormat("importing: %.1f million lines%s",
                                  static_cast<double>(at.lines) / 1e6, share));
  };
  ASSIGN_OR_RETURN(const expander::ImportReport report,
                   expander::ImportKnowledge(environment, files, show));
  progress.Wipe();
  PrintReport(report);
  return absl::OkStatus();
}

absl::Status Import(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  const std::vector<std::string> files = arguments.All("FILE");
  return ImportFiles(environment, {files.begin(), files.end()});
}

absl::Status Download(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  const std::filesystem::path path = arguments.Text(
      "--out", environment.folders.home / "downloads" / "conceptnet-assertions.csv.gz");
  // The dump is gzip.
  if (arguments.Has("--out")) RETURN_IF_ERROR(CheckOutputFile(arguments, path, "\x1F\x8B"));
  ProgressLine progress;
  int64_t shown = -1;
  const auto show = [&](int64_t bytes, int64_t total) {
    if (std::exchange(shown, bytes / kMegabyte) == bytes / kMegabyte) return;
    const std::string of = total > 0 ? absl::StrFormat(" of %d", total / kMegabyte) : "";
    progress.Show(absl::StrFormat("downloading: %d%s MB", shown, of));
  };
  RETURN_IF_ERROR(expander::Download(arguments.Text("--url", expander::kConceptNetDumpUrl), path,
                                     {.on_progress = show}));
  progress.Wipe();
  std::cerr << "wrote " << path.string() << "\n";
  return arguments.Has("--no-import") ? absl::OkStatus() : ImportFiles(environment, {path});
}

absl::StatusOr<expander::ImportReport> AskConceptNet(const Environment& environment,
                                                     const std::string& name) {
  expander::LookUpOptions options;
  options.api = Variable("DIORAMA_CONCEPTNET_API", options.api);
  return expander::LookUp(environment, name, options);
}

absl::Status LookUp(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  ASSIGN_OR_RETURN(const expander::ImportReport report,
                   AskConceptNet(environment, arguments.Text("NAME")));
  if (report.assertions == 0) {
    std::cerr << "nothing is new: ConceptNet has no such name, or was asked in the last 30 days\n";
  } else {
    PrintReport(report);
  }
  return absl::OkStatus();
}

absl::Status Status(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  ASSIGN_OR_RETURN(const KnowledgeManifest manifest, ReadKnowledgeManifest(*environment.store));
  ASSIGN_OR_RETURN(const auto lexicon, expander::Lexicon::Open(environment));
  std::cout << "version: " << lexicon.version
            << "\nplaces: " << lexicon.facts.places().items().size()
            << "\nthings: " << lexicon.facts.things().items().size()
            << "\nimported edges: " << lexicon.edges.count << "\n";
  for (const auto& file : manifest.facts) std::cout << "imported facts: " << file.name << "\n";
  if (lexicon.edges.count > 0) std::cout << expander::kConceptNetCredit << "\n";
  return absl::OkStatus();
}

absl::Status Clear(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  RETURN_IF_ERROR(expander::ClearKnowledge(environment));
  std::cerr << "only the starter facts are in use now\n";
  return absl::OkStatus();
}

}  // namespace

absl::Status LookUpIfAsked(const Arguments& arguments, const std::string& prompt) {
  if (!arguments.Has("--live")) return absl::OkStatus();
  if (arguments.Has("--server")) {
    return Invalid(
        "--live adds to this machine's knowledge, which --server does not use; run `diorama "
        "knowledge look-up --redis URL`");
  }
  const Environment environment = EmbeddedEnvironment();
  ASSIGN_OR_RETURN(const auto expander, expander::Handler::Open(environment));
  ASSIGN_OR_RETURN(const std::string place, expander->PlaceNamedIn(prompt));
  ProgressLine progress;
  progress.Show("asking ConceptNet…");
  absl::Status status = AskConceptNet(environment, place).status();
  progress.Wipe();
  if (!absl::IsUnavailable(status)) return status;
  std::cerr << "note: " << status.message() << "; going on with what is known\n";
  return absl::OkStatus();
}

Command KnowledgeCommand() {
  Command knowledge = {
      .name = "knowledge",
      .summary = "Add to what is known about places and things",
      .subcommands = {
          {.name = "import",
           .summary = "Add ConceptNet's edges, or your own facts",
           .parameters = {{.name = "FILE",
                           .help = "The dump, an API reply, a table of edges or facts; may be gzip",
                           .required = true,
                           .many = true}},
           .run = Import},
          {.name = "download",
           .summary = "Fetch ConceptNet's dump, going on where it last stopped, and import it",
           .parameters = {{"--url", "URL", "Where it is; by default, version 5.7's own address"},
                          {"--out", "FILE", "Where to keep it; by default, under DIORAMA_HOME"},
                          {"--no-import", "", "Only fetch it"},
                          kOverwriteFlag},
           .run = Download},
          {.name = "look-up",
           .summary = "Ask ConceptNet's API about one name, and add what it says",
           .parameters = {{.name = "NAME", .help = "A place", .required = true, .many = true}},
           .run = LookUp},
          {.name = "status", .summary = "Check the facts, and say what is known", .run = Status},
          {.name = "clear", .summary = "Forget all that was imported or looked up", .run = Clear},
      }};
  for (Command& command : knowledge.subcommands) command = WithStoreFlags(command);
  return knowledge;
}

}  // namespace diorama::cli
