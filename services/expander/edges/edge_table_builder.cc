#include "services/expander/edges/edge_table_builder.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "services/expander/edges/table_layout.h"

namespace diorama::expander {
namespace {

using table_layout::Arc;
using table_layout::Header;
using table_layout::Term;

// ConceptNet 5.7 has well under a million English edges of the kinds that are kept. These limits
// bound an import's memory.
constexpr size_t kMaxEdges = 2'000'000;
constexpr size_t kMaxTerms = 1'200'000;
constexpr size_t kMaxTextBytes = size_t{24} << 20;
constexpr size_t kMaxRepeats = kMaxEdges / 2;

template <typename Record>
void Store(const Record& record, size_t offset, std::string& bytes) {
  std::copy_n(reinterpret_cast<const char*>(&record), sizeof(Record), &bytes[offset]);
}

}  // namespace

uint32_t EdgeTableBuilder::Intern(absl::string_view name) {
  if (const auto found = ids_.find(name); found != ids_.end()) return found->second;
  const auto id = static_cast<uint32_t>(names_.size());
  text_bytes_ += name.size();
  ids_.emplace(names_.emplace_back(name), id);
  return id;
}

absl::Status EdgeTableBuilder::Add(const Edge& edge) {
  rows_.push_back({Intern(edge.start), Intern(edge.end), edge.weight, edge.link, edge.source});
  bool full = names_.size() > kMaxTerms || text_bytes_ > kMaxTextBytes;
  if (rows_.size() > kMaxEdges + kMaxRepeats) {
    Compact();
    full = full || rows_.size() > kMaxEdges;
  }
  if (!full) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the store would be over its limit of ", kMaxEdges,
                                                 " edges, ", kMaxTerms, " names or ", kMaxTextBytes,
                                                 " bytes of names; import less"));
}

void EdgeTableBuilder::Compact() {
  const auto key = [](const Row& row) {
    return std::tie(row.start, row.link, row.end, row.source);
  };
  std::sort(rows_.begin(), rows_.end(), [&](const Row& a, const Row& b) {
    return key(a) != key(b) ? key(a) < key(b) : a.weight > b.weight;
  });
  const auto same = [&](const Row& a, const Row& b) { return key(a) == key(b); };
  rows_.erase(std::unique(rows_.begin(), rows_.end(), same), rows_.end());
}

std::string EdgeTableBuilder::Finish() && {
  ids_ = decltype(ids_)();
  std::vector<uint32_t> by_name(names_.size());
  std::iota(by_name.begin(), by_name.end(), 0);
  std::sort(by_name.begin(), by_name.end(),
            [&](uint32_t a, uint32_t b) { return names_[a] < names_[b]; });
  std::vector<uint32_t> rank(names_.size());
  for (uint32_t i = 0; i < by_name.size(); ++i) rank[by_name[i]] = i;
  for (Row& row : rows_) {
    row.start = rank[row.start];
    row.end = rank[row.end];
  }
  Compact();

  const Header header = {.terms = static_cast<uint32_t>(names_.size()),
                         .edges = static_cast<uint32_t>(rows_.size()),
                         .text_bytes = static_cast<uint32_t>(text_bytes_)};
  std::vector<Term> terms(names_.size() + 1);
  size_t offset = sizeof(Header) + terms.size() * sizeof(Term);
  std::string bytes;
  bytes.reserve(offset + 2 * rows_.size() * sizeof(Arc) + text_bytes_);
  bytes.resize(offset + 2 * rows_.size() * sizeof(Arc));
  for (const int direction : {0, 1}) {
    if (direction == 1) {
      for (Row& row : rows_) std::swap(row.start, row.end);
      Compact();
    }
    for (const Row& row : rows_) {
      ++terms[row.start + 1].arcs[direction];
      Store(Arc{row.end, row.weight, row.link, row.source}, offset, bytes);
      offset += sizeof(Arc);
    }
    for (size_t i = 1; i < terms.size(); ++i)
      terms[i].arcs[direction] += terms[i - 1].arcs[direction];
  }
  for (size_t i = 0; i < by_name.size(); ++i) {
    bytes += names_[by_name[i]];
    terms[i + 1].name = static_cast<uint32_t>(bytes.size() - offset);
  }
  Store(header, 0, bytes);
  for (size_t i = 0; i < terms.size(); ++i)
    Store(terms[i], sizeof(Header) + i * sizeof(Term), bytes);
  return bytes;
}

}  // namespace diorama::expander
