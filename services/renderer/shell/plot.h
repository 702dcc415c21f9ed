// A building and its grounds, as what is added to its outside sees them.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <variant>

#include "services/renderer/shell/decals.h"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {

// A plain sRGB colour, or a texture.
using Coat = std::variant<int, const Texture*>;

namespace coats {
inline constexpr int kWhite = 0xeeeeea;
inline constexpr int kBlack = 0x222428;
inline constexpr int kSteel = 0x8d949b;
inline constexpr int kStone = 0xc9c2b2;
inline constexpr int kAsphalt = 0x45474b;
inline constexpr int kWood = 0x6b4a2c;
inline constexpr int kGlass = 0x35607f;
inline constexpr int kWater = 0x3fb0d8;
inline constexpr int kRed = 0xc4271f;
inline constexpr int kBlue = 0x1f4fc0;
inline constexpr int kYellow = 0xf2b81c;
inline constexpr int kGold = 0xd9b24a;
inline constexpr int kLeaf = 0x35622f;
inline constexpr int kOlive = 0x4d5636;
}  // namespace coats

class Plot;

// Draws on a plot in a frame of its own, where +Y is up and +Z points `out`.
struct Pen {
  Plot* plot = nullptr;
  glm::vec3 origin{0.0F};
  glm::vec2 out{0, 1};
  float scale = 1;

  glm::vec3 InSite(glm::vec3 point) const;
  glm::vec3 FromSite(glm::vec3 point) const;
  Pen Moved(glm::vec3 by) const { return {plot, InSite(by), out, scale}; }
  Pen Scaled(float by) const { return {plot, origin, out, scale * by}; }
  Pen Turned(float degrees) const;

  // Whether a Box there would be clear of the building, its open ground, its doors and its windows.
  bool Fits(glm::vec3 foot, glm::vec3 size) const;

  // `foot` is the middle of the underside. A gable's ridge runs along Z.
  void Box(Coat coat, glm::vec3 foot, glm::vec3 size) const;
  void Gable(Coat slopes, Coat ends, glm::vec3 foot, glm::vec3 size) const;
  // A profile of (radius, distance), turned about the vertical or about `axis`.
  void Round(Coat coat, glm::vec3 foot, std::vector<glm::vec2> profile, int sides = 14) const;
  void Spindle(Coat coat, glm::vec3 start, glm::vec3 axis, const std::vector<glm::vec2>& profile,
               int sides = 14) const;
  void Rod(Coat coat, glm::vec3 from, glm::vec3 to, float radius, int sides = 6) const;
  void Dome(Coat coat, glm::vec3 foot, float radius) const;
  // A convex polygon that is seen from both sides.
  void Sheet(Coat coat, std::vector<glm::vec3> corners) const;
  // The same with one face, for what is thin or lies on a wall.
  void Face(Coat coat, std::vector<glm::vec3> corners) const;
  // A rectangle in X and Y, so far out from the pen.
  void Panel(Coat coat, glm::vec2 low, glm::vec2 high, float z) const;
  void Paste(const Decal& decal, glm::vec2 low, glm::vec2 high, float z) const;
  // A shape in X and Y, from the pen out to `depth`. It covers no window that is looked out of.
  void Plate(Coat coat, const Region& shape, float depth) const;
};

class Plot {
 public:
  Plot(const Site& site, const std::vector<Mass>& masses);
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;

  const Site& site() const { return site_; }
  const Exterior& exterior() const { return site_.exterior; }
  bool Has(std::initializer_list<const char*> words) const { return HasAnyAddition(site_, words); }
  int paint() const { return PaintOf(site_); }
  // From 0 to under `count`. The same building and `choice` give the same.
  int Draw(int count, int choice) const;

  bool is_dark() const { return is_dark_; }
  const std::vector<Mass>& masses() const { return masses_; }
  std::string_view font() const { return site_.font; }
  Blocks& blocks() { return blocks_; }
  const Texture& TextureOf(Coat coat);
  // Keeps a texture for as long as the plot.
  const Texture* Keep(Texture texture) { return &kept_.emplace_back(std::move(texture)); }
  // Glossy, and with `is_lit` it glows after dark.
  const Texture* Glazing(int colour, bool is_lit);

  // On the ground and facing the front, with the site's origin.
  const Pen& ground() const { return ground_; }
  // In the frame of `ground`: the building, and that with all that has been drawn low around it.
  const Bounds& house() const { return house_; }
  const Bounds& taken() const { return taken_; }

  // On the facade and on the ground, at the middle of the front door.
  const Pen& door() const { return door_; }
  glm::vec2 door_size() const { return door_size_; }  // Half its width, and its top.
  float HeightOverDoor() const;                       // Of the wall there.

  // On the outer face of a wall, so far along it, at the site's y of 0.
  Pen OnWall(const Mass& mass, const WallFace& wall, float along);

  // Under the middle of the highest roof's largest part, and half the size of that.
  const Pen& roof() const { return roof_; }
  glm::vec2 roof_half() const { return roof_half_; }
  const Mass& highest() const { return *highest_; }
  void NoteRoof(const Mesh& mesh);
  // How far the roof is above that point, in the pen's frame. 0 where there is none.
  float RoofOver(const Pen& pen, glm::vec3 point) const;

  // The middle of free ground of this width and depth.
  Pen ToLeft(glm::vec2 size) const;
  Pen ToRight(glm::vec2 size) const;
  Pen Before(glm::vec2 size);  // On one side of the way to the door, and then on the other.

  // Whether nobody goes in, so that its windows may be covered.
  bool is_shut() const { return is_shut_; }

  // Without whatever reaches into a room.
  Mesh Finish();

 private:
  friend struct Pen;

  struct Opening {
    Region before;
    float bottom = 0;
    float top = 0;
  };

  void Take(glm::vec3 point);

  const Site& site_;
  const std::vector<Mass>& masses_;
  const Mass* highest_;
  Region built_;
  std::vector<Opening> openings_;
  std::vector<std::array<glm::vec3, 3>> roofs_;
  Pen ground_;
  Pen door_;
  Pen roof_;
  glm::vec2 door_size_{0.5F, 2.25F};
  glm::vec2 roof_half_{0.0F};
  Bounds house_;
  Bounds taken_;
  std::optional<float> forecourt_;  // The z at which it starts.
  std::array<float, 2> lined_{};    // How much of it is used, to the right and to the left.
  bool is_dark_;
  bool is_shut_;
  std::map<int, Texture> colours_;
  std::deque<Texture> kept_;
  Blocks blocks_;
};

struct Addition {
  const char* word;  // Of kAdditions.
  void (*draw)(Plot&);
};

// Each in the order in which they are to be drawn. The numbers in one are its drawing, in metres.
std::span<const Addition> RoofAdditions();
std::span<const Addition> CrownAdditions();
std::span<const Addition> CladdingAdditions();
std::span<const Addition> FrontAdditions();
std::span<const Addition> StreetAdditions();
std::span<const Addition> WallAdditions();
std::span<const Addition> GroundAdditions();

// What a shut building has without asking: cornices, quoins, bays, lamps and the like.
void AddTrim(Plot& plot);

}  // namespace diorama::renderer
