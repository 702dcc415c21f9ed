#include <algorithm>
#include <iostream>
#include <map>

#include "absl/algorithm/container.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "bench/expander/sections.h"
#include "common/status.h"
#include "common/table.h"
#include "common/words.h"
#include "platform/files/files.h"
#include "services/expander/handler.h"
#include "services/expander/import/importer.h"
#include "services/expander/lexicon/lexicon.h"

namespace diorama::expander {
namespace {

constexpr size_t kCommonest = 10;
constexpr size_t kBest = 25;

using Names = std::vector<std::string>;
using Things = std::vector<facts::Thing>;

// For each place, the names of each of its commonest things.
absl::StatusOr<std::map<std::string, std::vector<Names>>> ReadYardstick(
    const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, facts::kMaxFileBytes));
  ASSIGN_OR_RETURN(
      Table table,
      ReadTable(bytes, path, {{"place", "object", "share_of_photos", "other_names"}, 3}));
  absl::c_stable_sort(table.rows, [](const TableRow& a, const TableRow& b) {
    return std::stod(a.cells[2]) > std::stod(b.cells[2]);
  });
  std::map<std::string, std::vector<Names>> places;
  for (const TableRow& row : table.rows) {
    std::vector<Names>& things = places[row.cells[0]];
    if (things.size() == kCommonest) continue;
    Names& names = things.emplace_back(Names{NormalizeName(row.cells[1])});
    for (const absl::string_view name : absl::StrSplit(row.cells[3], absl::ByAnyChar(",;|"))) {
      AddName(names, NormalizeName(name));
    }
  }
  return places;
}

// Hodhod, Huet and Riedl's: AtLocation the place, with a UsedFor edge, by weight.
Things PapersRule(const Lexicon& lexicon, const std::string& place) {
  std::vector<Edge> edges = lexicon.edges.To(place, Link::kAtLocation);
  absl::c_stable_sort(edges, [](const Edge& a, const Edge& b) { return a.weight > b.weight; });
  Things things;
  for (const Edge& edge : edges) {
    if (things.size() < kBest && !lexicon.edges.From(edge.start, Link::kUsedFor).empty()) {
      things.push_back({.name = std::string(edge.start)});
    }
  }
  return things;
}

Things Ours(const Handler& handler, const std::string& place, const Names& sources) {
  v1::ExpandRequest request;
  request.set_prompt(place);
  request.set_extent(v1::Brief::ROOM);
  request.set_limit(kBest);
  request.mutable_sources()->Add(sources.begin(), sources.end());
  const auto expansion = handler.Expand(request);
  Things things;
  if (!expansion.ok()) return things;
  for (const v1::Thing& item : expansion->items()) {
    things.push_back({item.name(), {item.synonyms().begin(), item.synonyms().end()}});
  }
  return things;
}

// A plural is the same name. `by_noun` lets a dining chair be called a chair, but not a pew.
bool Holds(const Things& things, const Names& names, bool by_noun) {
  const auto same = [](const std::string& a, const std::string& b) {
    return a == b || HasName(PossibleSingulars(a), b) || HasName(PossibleSingulars(b), a);
  };
  return absl::c_any_of(things, [&](const facts::Thing& thing) {
    return absl::c_any_of(names, [&](const std::string& name) {
      return same(thing.name, name) || HasName(thing.synonyms, name) ||
             (by_noun && thing.name.ends_with(" " + name));
    });
  });
}

}  // namespace

absl::Status MeasureRecall(const Bench& bench) {
  if (bench.reference.empty()) {
    std::cout << "recall: skipped, as DIORAMA_REFERENCE_DATA is not set\n\n";
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const auto places,
                   ReadYardstick(bench.reference / "data/places/objects-by-place.tsv"));
  const Environment home = bench.Home("recall");
  ASSIGN_OR_RETURN(const auto starter, Handler::Open(home));
  RETURN_IF_ERROR(ImportKnowledge(home, {bench.reference / "data/conceptnet/edges.tsv"}).status());
  ASSIGN_OR_RETURN(const auto all, Handler::Open(home));

  std::cout << absl::StrFormat(
      "Of each of %d places' %d commonest things in ADE20K, the share in the best %d\n%-32s %10s "
      "%18s\n",
      places.size(), kCommonest, kBest, "", "whole name", "or its last noun");
  const auto row = [&](const char* title, const std::function<Things(const std::string&)>& best) {
    double by_name = 0;
    double by_last_noun = 0;
    std::string detail;
    for (const auto& [place, commonest] : places) {
      const Things things = best(place);
      const auto share = [&](bool by_noun) {
        const auto found =
            absl::c_count_if(commonest, [&](const Names& n) { return Holds(things, n, by_noun); });
        return 100.0 * static_cast<double>(found) / static_cast<double>(commonest.size());
      };
      by_name += share(false) / static_cast<double>(places.size());
      by_last_noun += share(true) / static_cast<double>(places.size());
      absl::StrAppendFormat(&detail, "  %-30s %9.0f%% %17.0f%%\n", place, share(false),
                            share(true));
    }
    std::cout << absl::StrFormat("%-32s %9.1f%% %17.1f%%\n", title, by_name, by_last_noun)
              << (bench.verbose ? detail : "");
  };
  row("the paper's rule",
      [&](const std::string& place) { return PapersRule(all->lexicon(), place); });
  row("conceptnet, wordnet",
      [&](const std::string& place) { return Ours(*all, place, {"conceptnet", "wordnet"}); });
  row("starter, wordnet (no import)",
      [&](const std::string& place) { return Ours(*starter, place, {}); });
  row("starter, conceptnet, wordnet",
      [&](const std::string& place) { return Ours(*all, place, {}); });
  std::cout << "\n";
  return absl::OkStatus();
}

}  // namespace diorama::expander
