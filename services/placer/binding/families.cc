#include "services/placer/binding/families.h"

namespace diorama::placer {

Families::Families(const std::vector<Piece>& pieces, size_t kinds)
    : pieces_(pieces),
      instances_(kinds),
      owned_(pieces.size()),
      attached_(pieces.size()),
      host_(pieces.size(), kNone) {
  for (int i = 0; i < std::ssize(pieces); ++i) {
    if (pieces[i].kind >= 0) instances_[pieces[i].kind].push_back(i);
    if (pieces[i].owner >= 0) owned_[pieces[i].owner].push_back(i);
  }
}

void Families::Attach(int piece, int host) {
  attached_[host].push_back(piece);
  if (host_[piece] == kNone) host_[piece] = host;
}

int Families::Ancestor(int piece, int kind) const {
  for (int owner = pieces_[piece].owner; owner >= 0; owner = pieces_[owner].owner) {
    if (pieces_[owner].kind == kind) return owner;
  }
  return kNone;
}

int Families::Relative(int piece, int kind) const {
  for (int member = piece; pieces_[member].owner >= 0; member = pieces_[member].owner) {
    const int owner = pieces_[member].owner;
    if (pieces_[owner].kind == kind) return owner;
    if (host_[owner] >= 0 && pieces_[host_[owner]].kind == kind) return host_[owner];
    const int sibling = Pick(owned_[owner], kind, pieces_[member].ordinal);
    if (sibling != kNone) return sibling;
  }
  return kNone;
}

int Families::AttachedTo(int host, int kind, int turn) const {
  return Pick(attached_[host], kind, turn);
}

int Families::CountAt(int host, int kind) const {
  return static_cast<int>(
      std::ranges::count(attached_[host], kind, [&](int piece) { return pieces_[piece].kind; }));
}

int Families::Pick(const std::vector<int>& among, int kind, int turn) const {
  const auto is_of_kind = [&](int piece) { return pieces_[piece].kind == kind; };
  const auto count = std::ranges::count_if(among, is_of_kind);
  if (count == 0) return kNone;
  auto skip = turn % count;
  return *std::ranges::find_if(among, [&](int piece) { return is_of_kind(piece) && skip-- == 0; });
}

}  // namespace diorama::placer
