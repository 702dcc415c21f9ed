#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace diorama::expander {

// The relations of ConceptNet that a room needs. Their numbers are stored.
enum class Link : uint8_t { kAtLocation = 0, kUsedFor = 1, kIsA = 2, kSynonym = 3, kPartOf = 4 };

// "start link end": a fork is AtLocation a kitchen. It does not own its names.
struct Edge {
  Link link = Link::kAtLocation;
  absl::string_view start;
  absl::string_view end;
  float weight = 1;
};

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

  size_t size() const { return edge_count_; }

 private:
  absl::string_view NameOf(uint32_t index) const;
  // Those of one kind, if it is given.
  void VisitEdges(uint32_t term, Direction direction, std::optional<Link> link,
                  const auto& visit) const;

  uint32_t term_count_ = 0;
  uint32_t edge_count_ = 0;
  const char* terms_ = nullptr;
  const char* arcs_ = nullptr;
  absl::string_view text_;
};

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
