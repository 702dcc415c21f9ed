#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/facts/facts.h"
#include "services/expander/edges/edge_table.h"

namespace diorama::expander {

// All edges: those that the facts imply, and those that were imported. Thread-safe.
class EdgeStore {
 public:
  // `facts` and the tables' bytes must outlive it.
  EdgeStore(const facts::Facts& facts, std::vector<EdgeTable> imported)
      : facts_(facts), imported_(std::move(imported)) {}

  // One source's edges that start at `name`, or end at it, in order of their other name.
  std::vector<Edge> From(absl::string_view name, Link link,
                         EdgeSource source = EdgeSource::kConceptNet) const;
  std::vector<Edge> To(absl::string_view name, Link link,
                       EdgeSource source = EdgeSource::kConceptNet) const;

  size_t imported_edges() const;

 private:
  std::vector<Edge> Find(Link link, EdgeTable::Direction direction, absl::string_view name,
                         EdgeSource source) const;

  const facts::Facts& facts_;
  std::vector<EdgeTable> imported_;

  // Made on first use, as most commands need none of it.
  mutable std::once_flag starter_made_;
  mutable std::string starter_bytes_;
  mutable std::optional<EdgeTable> starter_;
};

}  // namespace diorama::expander
