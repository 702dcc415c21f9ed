#include "services/expander/edges/edge_store.h"

#include <algorithm>
#include <tuple>

#include "services/expander/edges/edge_table_builder.h"

namespace diorama::expander {
namespace {

std::string StarterTable(const facts::Facts& facts) {
  EdgeTableBuilder builder;
  const auto add = [&](const std::string& start, Link link, const std::string& end, double weight) {
    // A table past its limits is still a sound table.
    builder.Add({link, start, end, static_cast<float>(weight), EdgeSource::kStarter}).IgnoreError();
  };
  for (const facts::Catalog* catalog : {&facts.things(), &facts.places()}) {
    for (const facts::Catalog::Item& item : catalog->items()) {
      for (const std::string& synonym : item.synonyms) add(synonym, Link::kSynonym, item.name(), 1);
      for (const auto* broader : item.lineage) add(item.name(), Link::kIsA, broader->name(), 1);
    }
  }
  for (const facts::Catalog::Item& item : facts.places().items()) {
    if (item.abstract()) continue;
    for (const facts::Content& had : facts.DescribePlace({item.name()}).has) {
      add(had.thing, Link::kAtLocation, item.name(), had.likelihood);
    }
  }
  return std::move(builder).Finish();
}

}  // namespace

std::vector<Edge> EdgeStore::From(absl::string_view name, Link link, EdgeSource source) const {
  return Find(link, EdgeTable::kFrom, name, source);
}

std::vector<Edge> EdgeStore::To(absl::string_view name, Link link, EdgeSource source) const {
  return Find(link, EdgeTable::kTo, name, source);
}

std::vector<Edge> EdgeStore::Find(Link link, EdgeTable::Direction direction, absl::string_view name,
                                  EdgeSource source) const {
  std::vector<Edge> edges;
  if (source == EdgeSource::kStarter) {
    std::call_once(starter_made_, [this] {
      starter_bytes_ = StarterTable(facts_);
      starter_ = *EdgeTable::Open(starter_bytes_);
    });
    starter_->Find(link, direction, name, edges);
    return edges;
  }
  for (const EdgeTable& table : imported_) table.Find(link, direction, name, edges);
  if (imported_.size() > 1) {
    // An edge that was both imported and looked up counts once.
    std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) {
      return std::tie(a.start, a.end, b.weight) < std::tie(b.start, b.end, a.weight);
    });
    const auto same = [](const Edge& a, const Edge& b) {
      return a.start == b.start && a.end == b.end;
    };
    edges.erase(std::unique(edges.begin(), edges.end(), same), edges.end());
  }
  return edges;
}

size_t EdgeStore::imported_edges() const {
  size_t count = 0;
  for (const EdgeTable& table : imported_) count += table.size();
  return count;
}

}  // namespace diorama::expander
