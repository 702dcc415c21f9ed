#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "services/expander/edges/edge.h"

namespace diorama::expander {

// Gathers edges into the bytes of an EdgeTable. The same edges, in any order and however often
// each is added, give the same bytes: of an edge's weights, the greatest is kept.
class EdgeTableBuilder {
 public:
  // INVALID_ARGUMENT once the table would be several times as large as ConceptNet's.
  absl::Status Add(const Edge& edge);

  std::string Finish() &&;

 private:
  struct Row {
    uint32_t start;
    uint32_t end;
    float weight;
    Link link;
    EdgeSource source;
  };

  uint32_t Intern(absl::string_view name);
  // Orders the rows by start, and drops repeats.
  void Compact();

  std::deque<std::string> names_;
  absl::flat_hash_map<absl::string_view, uint32_t> ids_;
  size_t text_bytes_ = 0;
  std::deque<Row> rows_;
};

}  // namespace diorama::expander
