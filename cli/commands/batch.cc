#include "absl/strings/match.h"
#include "cli/bucket_storage.h"
#include "cli/commands/commands.h"
#include "cli/messages.h"
#include "cli/remote_maker.h"
#include "cli/scene_flags.h"
#include "pipeline/batch/batch_run.h"

namespace diorama::cli {
namespace {

// Scenes in flight at a server: enough to keep a small cluster busy, and few beside its queue.
constexpr int kScenesAtServer = 32;
// Between reports of progress.
constexpr double kTerminalSeconds = 0.1;
constexpr double kLogSeconds = 10;

absl::StatusOr<pipeline::RequestRow> ReadDefaults(const Arguments& arguments) {
  pipeline::RequestRow defaults{.seeds = {kDefaultSeed, kDefaultSeed}};
  RETURN_IF_ERROR(ApplySceneFlags(arguments, defaults.request));
  if (!arguments.Has("--seed")) return defaults;
  const auto seeds = pipeline::ParseSeedRange(arguments.Text("--seed"));
  RETURN_IF_ERROR(Blame("--seed", seeds.status()));
  defaults.seeds = *seeds;
  return defaults;
}

absl::StatusOr<pipeline::BatchOptions> ReadOptions(const Arguments& arguments) {
  pipeline::BatchOptions options{
      .source = arguments.Text("REQUESTS"),
      .overwrite = arguments.Has("--overwrite"),
      .open_maker = std::bind_front(OpenMaker, arguments, /*is_batch=*/true)};
  pipeline::Wanted& wanted = options.wanted;
  ASSIGN_OR_RETURN(wanted, ReadWanted(arguments));
  wanted.models = wanted.json && !wanted.request.glb() && !arguments.Has("--no-models");
  const bool is_remote = !arguments.Text("--server").empty();
  ASSIGN_OR_RETURN(options.threads, is_remote && !arguments.Has("--threads")
                                        ? kScenesAtServer
                                        : ReadThreads(arguments));
  return options;
}

std::string Progress(const pipeline::BatchTally& tally) {
  // Failures take no time, so they say nothing of the pace.
  const double pace = tally.seconds / tally.made;
  const int ended = tally.made + tally.failed;
  return absl::StrFormat("%d of %d scenes%s, %.1f a second, %s left", ended, tally.to_make,
                         tally.failed > 0 ? absl::StrCat(" (", tally.failed, " failed)") : "",
                         1 / pace, RoughDuration(pace * (tally.to_make - ended)));
}

absl::Status Run(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const pipeline::RequestRow defaults, ReadDefaults(arguments));
  ASSIGN_OR_RETURN(pipeline::BatchOptions options, ReadOptions(arguments));
  ASSIGN_OR_RETURN(const auto requests, ReadRequestFile(options.source, defaults));
  PrintNotes(requests.notes);
  const std::string out = arguments.Text("--out");
  ASSIGN_OR_RETURN(const auto storage,
                   absl::StrContains(out, "://")
                       ? OpenBucketStorage(out, arguments.Text("--bucket-keys-file"))
                       : pipeline::OpenFolderStorage(out));

  ProgressLine progress;
  options.tell = [&](const std::string& line) {
    progress.Wipe();
    std::cerr << line + "\n";
  };
  // On a terminal in one changing line, and in a log with a line now and then.
  const bool is_log = !ProgressLine::OnTerminal();
  options.on_progress = [&, shown = 0.0](const pipeline::BatchTally& now) mutable {
    if (now.made == 0 || now.seconds < shown + (is_log ? kLogSeconds : kTerminalSeconds)) return;
    shown = now.seconds;
    progress.Show(Progress(now));
    if (is_log) std::cerr << Progress(now) + "\n";
  };
  ASSIGN_OR_RETURN(const auto tally, RunBatch(requests.rows, options, *storage));
  const std::string summary = absl::StrFormat("%d made in %s, %d already there, %d failed; see %s",
                                              tally.made, RoughDuration(tally.seconds), tally.kept,
                                              tally.failed, storage->Locate("index.html"));
  if (tally.failed > 0) return absl::NotFoundError(summary);
  options.tell(summary);
  return absl::OkStatus();
}

}  // namespace

Command BatchCommand() {
  const Parameters own = {
      {.name = "REQUESTS",
       .help = "CSV with the columns prompt, id, seed, size and more; or JSON Lines",
       .required = true},
      {"--out", "DIR", "The catalog's folder, or https://HOST/BUCKET/FOLDER", true},
      kOverwriteFlag,
      {"--bucket-keys-file", "FILE", "That bucket's keys, as in ~/.aws/credentials"},
      {"--seed", "N[-M]", "The seeds of rows that give none; 1 by default"},
      kExtentFlag,
      kFormatsFlag,
      {"--no-models", "", "Without glb, do not store the layouts' models"},
      kPictureSizeFlag};
  const Parameter threads = {"--threads", "N", "Scenes at once: all cores, or 32 at a server"};
  return {.name = "batch",
          .summary = "Make a catalog of scenes, with a manifest and a gallery; run again to resume",
          .parameters = own + kDirectionFlags + kConstraintFlags + kEngineFlags + kPlacerFlags +
                        Parameters{kSourcesFlag} + kModelFlags + kVersionFlags +
                        Parameters{threads} + kServerFlags,
          .run = Run};
}

}  // namespace diorama::cli
