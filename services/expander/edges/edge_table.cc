#include "services/expander/edges/edge_table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <ranges>
#include <tuple>
#include <utility>
#include <vector>

#include "common/status.h"

namespace diorama::expander {
namespace {

// The bytes of an edge table, in little-endian order:
//
//   Header
//   Term[terms + 1]     sorted by name; the last marks where each section ends
//   Arc[edges]          by start, link and end
//   Arc[edges]          the same edges, by end, link and start
//   char[text_bytes]    the names, end to end
static_assert(std::endian::native == std::endian::little);

constexpr std::array<char, 8> kMagic = {'D', 'I', 'O', 'E', 'D', 'G', 'E', 'S'};
constexpr uint32_t kFormat = 1;

struct Header {
  std::array<char, 8> magic = kMagic;
  uint32_t format = kFormat;
  uint32_t terms = 0;
  uint32_t edges = 0;
  uint32_t text_bytes = 0;
};

// Where a term's name and its two runs of arcs begin. They end where the next term's begin.
struct Term {
  uint32_t name = 0;
  std::array<uint32_t, 2> arcs = {};  // Outgoing, incoming.
};

struct Arc {
  uint32_t other = 0;
  float weight = 0;
  Link link = Link::kAtLocation;
  uint8_t source = 1;  // ConceptNet.
  uint16_t unused = 0;
};

template <typename Record>
Record Load(const char* records, size_t index) {
  Record record;
  std::memcpy(&record, records + index * sizeof(Record), sizeof(Record));
  return record;
}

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

absl::StatusOr<EdgeTable> EdgeTable::Open(absl::string_view bytes) {
  const auto damaged = [] { return absl::DataLossError("the edge table is damaged"); };
  if (bytes.size() < sizeof(Header)) return damaged();
  const auto header = Load<Header>(bytes.data(), 0);
  if (header.magic != kMagic) return damaged();
  if (header.format != kFormat) {
    return absl::FailedPreconditionError(
        "imported edges are in a newer format than this release reads; update Diorama");
  }
  const size_t arcs = sizeof(Header) + (size_t{header.terms} + 1) * sizeof(Term);
  const size_t text = arcs + size_t{header.edges} * 2 * sizeof(Arc);
  if (bytes.size() != text + header.text_bytes) return damaged();
  EdgeTable table;
  table.term_count_ = header.terms;
  table.edge_count_ = header.edges;
  table.terms_ = bytes.data() + sizeof(Header);
  table.arcs_ = bytes.data() + arcs;
  table.text_ = bytes.substr(text);
  return table;
}

absl::string_view EdgeTable::NameOf(uint32_t index) const {
  if (index >= term_count_) return {};
  const size_t start = std::min<size_t>(Load<Term>(terms_, index).name, text_.size());
  return text_.substr(start, Load<Term>(terms_, index + 1).name - start);
}

void EdgeTable::VisitEdges(uint32_t term, Direction direction, std::optional<Link> link,
                           const auto& visit) const {
  const absl::string_view name = NameOf(term);
  const uint32_t last = std::min(Load<Term>(terms_, term + 1).arcs[direction], edge_count_);
  for (size_t i = Load<Term>(terms_, term).arcs[direction]; i < last; ++i) {
    const Arc arc = Load<Arc>(arcs_, i + (direction == kTo ? edge_count_ : 0));
    if (link && arc.link != *link) continue;
    Edge edge = {arc.link, name, NameOf(arc.other), arc.weight};
    if (direction == kTo) std::swap(edge.start, edge.end);
    visit(edge);
  }
}

void EdgeTable::Find(Link link, Direction direction, absl::string_view name,
                     std::vector<Edge>& edges) const {
  const auto terms = std::views::iota(uint32_t{0}, term_count_);
  const auto term =
      std::ranges::partition_point(terms, [&](uint32_t i) { return NameOf(i) < name; });
  if (term == terms.end() || NameOf(*term) != name) return;
  VisitEdges(*term, direction, link, [&](const Edge& edge) { edges.push_back(edge); });
}

void EdgeTable::ForEach(const std::function<void(const Edge&)>& visit) const {
  for (uint32_t term = 0; term < term_count_; ++term) VisitEdges(term, kFrom, std::nullopt, visit);
}

uint32_t EdgeTableBuilder::Intern(absl::string_view name) {
  if (const auto found = ids_.find(name); found != ids_.end()) return found->second;
  const auto id = static_cast<uint32_t>(names_.size());
  text_bytes_ += name.size();
  ids_.emplace(names_.emplace_back(name), id);
  return id;
}

absl::Status EdgeTableBuilder::Add(const Edge& edge) {
  rows_.push_back({Intern(edge.start), Intern(edge.end), edge.weight, edge.link});
  bool full = names_.size() > kMaxTerms || text_bytes_ > kMaxTextBytes;
  if (rows_.size() > kMaxEdges + kMaxRepeats) {
    Compact();
    full = full || rows_.size() > kMaxEdges;
  }
  if (!full) return absl::OkStatus();
  return Invalid("the store would be over its limit of ", kMaxEdges, " edges, ", kMaxTerms,
                 " names or ", kMaxTextBytes, " bytes of names; import less");
}

void EdgeTableBuilder::Compact() {
  const auto key = [](const Row& row) { return std::tie(row.start, row.link, row.end); };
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
      Store(Arc{row.end, row.weight, row.link}, offset, bytes);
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
