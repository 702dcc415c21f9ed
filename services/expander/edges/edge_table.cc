#include "services/expander/edges/edge_table.h"

#include <algorithm>
#include <cstring>

namespace diorama::expander {
namespace {

using table_layout::Arc;
using table_layout::Header;
using table_layout::Term;

template <typename Record>
Record Load(const char* records, size_t index) {
  Record record;
  std::memcpy(&record, records + index * sizeof(Record), sizeof(Record));
  return record;
}

}  // namespace

absl::StatusOr<EdgeTable> EdgeTable::Open(absl::string_view bytes) {
  const auto damaged = [] { return absl::DataLossError("the edge table is damaged"); };
  if (bytes.size() < sizeof(Header)) return damaged();
  EdgeTable table;
  const Header& header = table.header_ = Load<Header>(bytes.data(), 0);
  if (header.magic != table_layout::kMagic) return damaged();
  if (header.format != table_layout::kFormat) {
    return absl::FailedPreconditionError(
        "imported edges are in a newer format than this release reads; update Diorama");
  }
  const size_t arcs = sizeof(Header) + (size_t{header.terms} + 1) * sizeof(Term);
  const size_t text = arcs + size_t{header.edges} * 2 * sizeof(Arc);
  if (bytes.size() != text + header.text_bytes) return damaged();
  table.terms_ = bytes.data() + sizeof(Header);
  table.arcs_ = bytes.data() + arcs;
  table.text_ = bytes.substr(text);
  return table;
}

Term EdgeTable::TermAt(uint32_t index) const { return Load<Term>(terms_, index); }

absl::string_view EdgeTable::NameOf(uint32_t index) const {
  if (index >= header_.terms) return {};
  const uint32_t start = std::min(TermAt(index).name, header_.text_bytes);
  return text_.substr(start, TermAt(index + 1).name - start);
}

template <typename Visit>
void EdgeTable::VisitArcs(uint32_t term, Direction direction, Visit visit) const {
  const absl::string_view name = NameOf(term);
  const uint32_t last = std::min(TermAt(term + 1).arcs[direction], header_.edges);
  for (size_t i = TermAt(term).arcs[direction]; i < last; ++i) {
    const Arc arc = Load<Arc>(arcs_, i + (direction == kTo ? header_.edges : 0));
    visit(arc.link, [&] {
      const absl::string_view other = NameOf(arc.other);
      return Edge{arc.link, direction == kFrom ? name : other, direction == kFrom ? other : name,
                  arc.weight, arc.source};
    });
  }
}

void EdgeTable::Find(Link link, Direction direction, absl::string_view name,
                     std::vector<Edge>& edges) const {
  uint32_t low = 0;
  for (uint32_t high = header_.terms; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (NameOf(middle) < name) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if (low == header_.terms || NameOf(low) != name) return;
  VisitArcs(low, direction, [&](Link found, const auto& edge) {
    if (found == link) edges.push_back(edge());
  });
}

void EdgeTable::ForEach(const std::function<void(const Edge&)>& visit) const {
  for (uint32_t term = 0; term < header_.terms; ++term) {
    VisitArcs(term, kFrom, [&](Link, const auto& edge) { visit(edge()); });
  }
}

}  // namespace diorama::expander
