#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "absl/status/statusor.h"
#include "services/expander/edges/edge.h"
#include "services/expander/edges/table_layout.h"

namespace diorama::expander {

// Edges, read in place from the bytes that EdgeTableBuilder made: opening reads only the header,
// and a look-up is a binary search. Damaged bytes give wrong edges, never a crash. Thread-safe.
class EdgeTable {
 public:
  enum Direction { kFrom = 0, kTo = 1 };

  // `bytes` must outlive the table and its edges.
  static absl::StatusOr<EdgeTable> Open(absl::string_view bytes);

  // Appends the edges of one kind that start, or end, at `name`, in order of their other name.
  void Find(Link link, Direction direction, absl::string_view name, std::vector<Edge>& edges) const;

  void ForEach(const std::function<void(const Edge&)>& visit) const;

  size_t size() const { return header_.edges; }

 private:
  table_layout::Term TermAt(uint32_t index) const;
  absl::string_view NameOf(uint32_t index) const;
  template <typename Visit>
  void VisitArcs(uint32_t term, Direction direction, Visit visit) const;

  table_layout::Header header_;
  const char* terms_ = nullptr;
  const char* arcs_ = nullptr;
  absl::string_view text_;
};

}  // namespace diorama::expander
