#include <sys/resource.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "bench/expander/sections.h"
#include "common/random.h"
#include "common/status.h"
#include "services/expander/handler.h"
#include "services/expander/import/importer.h"
#include "services/expander/messages.h"
#include "services/expander/prompt/prompt.h"

namespace diorama::expander {
namespace {

// A tenth of the real dump's lines, but all that it would keep: the rest cost time and no memory.
constexpr int kDumpLines = 3'400'000;
constexpr int kKeptEdges = 600'000;
constexpr int kTerms = 500'000;
constexpr int kOpenings = 11;
constexpr int kSeeds = 5;

template <typename Work>
double Milliseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

double Quantile(std::vector<double> times, double share) {
  std::sort(times.begin(), times.end());
  return times[static_cast<size_t>(share * static_cast<double>(times.size() - 1))];
}

void WriteDump(const std::filesystem::path& path) {
  constexpr std::array kKept = {"AtLocation", "UsedFor", "IsA", "Synonym", "PartOf"};
  constexpr std::array kOthers = {"RelatedTo", "FormOf", "ExternalURL", "Synonym", "DerivedFrom"};
  Random random(1);
  std::filesystem::create_directories(path.parent_path());
  gzFile file = gzopen(path.c_str(), "wb1");
  for (int line = 0; line < kDumpLines; ++line) {
    const bool kept = line < kKeptEdges;
    const auto term = [&] {
      return absl::StrCat(kept ? "/c/en/" : "/c/fr/", "some_term_", random.Below(kTerms), "/n");
    };
    const std::string relation = absl::StrCat("/r/", (kept ? kKept : kOthers)[line % kKept.size()]);
    const std::string start = term();
    const std::string end = term();
    const std::string text = absl::StrCat(
        "/a/[", relation, "/,", start, "/,", end, "/]\t", relation, "\t", start, "\t", end, "\t",
        R"({"dataset": "/d/wiktionary/en", "license": "cc:by-sa/4.0", "sources": [{"contributor": )",
        R"("/s/resource/wiktionary/en", "process": "/s/process/wikiparsec/2"}], "weight": 1.0})",
        "\n");
    gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
  }
  gzclose(file);
}

double MedianOpening(const Environment& home) {
  std::vector<double> times;
  for (int i = 0; i < kOpenings; ++i) {
    times.push_back(
        Milliseconds([&] { Handler::Open(EmbeddedEnvironment(home.folders)).IgnoreError(); }));
  }
  return Quantile(times, 0.5);
}

absl::Status MeasureExpansion(const char* title, const Environment& home,
                              const std::string& wishes) {
  ASSIGN_OR_RETURN(const auto handler, Handler::Open(home));
  ASSIGN_OR_RETURN(const v1::ListPlacesReply known, handler->ListPlaces({}));
  std::vector<double> first;
  std::vector<double> warm;
  absl::Status status;
  for (const v1::KnownName& place : known.places()) {
    v1::ExpandRequest request;
    request.set_prompt(place.name() + wishes);
    request.set_extent(v1::Brief::ROOM);
    for (int seed = 0; seed <= kSeeds; ++seed) {
      request.set_seed(seed);
      (seed == 0 ? first : warm).push_back(Milliseconds([&] {
        status.Update(handler->Expand(request).status());
      }));
    }
  }
  std::cout << absl::StrFormat(
      "%-36s warm %.2f ms (95th percentile %.2f); a place's first %.2f ms (%.2f)\n", title,
      Quantile(warm, 0.5), Quantile(warm, 0.95), Quantile(first, 0.5), Quantile(first, 0.95));
  return status;
}

absl::Status MeasureReading(const Environment& home) {
  constexpr char kParagraph[] =
      "A green velvet sofa stands against the far wall, flanked by two brass floor lamps. In front "
      "of "
      "it is a round oak coffee table, which holds a tray, three books and a vase of tulips. Two "
      "armchairs face the sofa; one is red and the other is grey. Under the window sits a desk "
      "with "
      "a laptop on its left side and a mug on the right. A 55 inch TV is mounted above a low "
      "sideboard near the door, and a tall fern fills one corner, creating a calm feel. ";
  constexpr int kRuns = 21;
  ASSIGN_OR_RETURN(const auto handler, Handler::Open(home));
  const auto median = [&](const std::string& text) {
    std::vector<double> times(kRuns);
    for (double& time : times) time = Milliseconds([&] { ParsePrompt(text, handler->lexicon()); });
    return Quantile(times, 0.5);
  };
  std::string longest;
  while (longest.size() + sizeof(kParagraph) <= kMaxPromptBytes) longest += kParagraph;
  std::cout << absl::StrFormat("%-36s %.2f ms (the goal is 5); %.1f ms for 16 KiB\n",
                               "reading a paragraph", median(kParagraph), median(longest));
  return absl::OkStatus();
}

}  // namespace

absl::Status MeasureSpeed(const Bench& bench) {
  const Environment home = bench.Home("speed");
  const std::filesystem::path dump = bench.scratch / "dump.csv.gz";
  WriteDump(dump);
  absl::Status status;
  const double importing = Milliseconds([&] { status = ImportKnowledge(home, {dump}).status(); });
  RETURN_IF_ERROR(status);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::cout << absl::StrFormat("%-36s %.0f lines a second; at most %d MB\n",
                               "import of a made-up gzip dump", kDumpLines / importing * 1000,
                               usage.ru_maxrss / 1024);
  if (!bench.reference.empty()) {
    RETURN_IF_ERROR(
        ImportKnowledge(home, {bench.reference / "data/conceptnet/edges.tsv"}).status());
  }

  const Environment empty = bench.Home("empty");
  std::cout << absl::StrFormat("%-36s %.1f ms with that store, %.1f ms with none\n", "opening",
                               MedianOpening(home), MedianOpening(empty));
  RETURN_IF_ERROR(MeasureReading(empty));
  RETURN_IF_ERROR(MeasureExpansion("expansion, no import", empty, ""));
  RETURN_IF_ERROR(MeasureExpansion("expansion, with that store", home, ""));
  return MeasureExpansion("the same with wishes", home,
                          " with two desks next to the window and no plants");
}

}  // namespace diorama::expander
