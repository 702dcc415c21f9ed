// The bytes of an edge table, in little-endian order:
//
//   Header
//   Term[terms + 1]     sorted by name; the last marks where each section ends
//   Arc[edges]          by start, link, end and source
//   Arc[edges]          the same edges, by end, link, start and source
//   char[text_bytes]    the names, end to end
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "services/expander/edges/edge.h"

namespace diorama::expander::table_layout {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::array<char, 8> kMagic = {'D', 'I', 'O', 'E', 'D', 'G', 'E', 'S'};
inline constexpr uint32_t kFormat = 1;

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
  EdgeSource source = EdgeSource::kStarter;
  uint16_t unused = 0;
};

}  // namespace diorama::expander::table_layout
