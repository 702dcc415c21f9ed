#include <algorithm>

#include "absl/strings/ascii.h"
#include "common/mesh/colour.h"
#include "common/mesh/text_image.h"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

// All in metres.
constexpr float kJamb = 0.025F;
constexpr float kWidestLeaf = 1.15F;  // A wider door is a pair.
constexpr float kFront = -0.045F;  // The leaf is set back, so that its handle is within the wall.
constexpr float kBack = -0.085F;
constexpr float kRelief = 0.012F;
constexpr float kGap = 0.004F;
constexpr glm::vec2 kSign(0.6F, 0.15F);

constexpr int kSignPixels = 64;  // High.

struct Leaf {
  float left;
  float right;
  float top;
  bool opens_left;  // The side of its handle.

  float HandleX(float inset) const { return opens_left ? left + inset : right - inset; }
  glm::vec3 Low(float y, float proud = 0) const { return {left, y, kBack - proud}; }
  glm::vec3 High(float y, float proud = 0) const { return {right, y, kFront + proud}; }
  float HandleY() const { return std::min(1.02F, top / 2); }
};

// A block through the leaf, standing `proud` of both its faces.
void Stud(Blocks& blocks, const Texture& texture, glm::vec2 centre, glm::vec2 size, float proud) {
  blocks.Add(texture, {centre - size / 2.0F, kBack - proud},
             {centre + size / 2.0F, kFront + proud});
}

void Lever(Blocks& blocks, const Leaf& leaf, const Texture& metal) {
  Stud(blocks, metal, {leaf.HandleX(0.06F), leaf.HandleY() - 0.03F}, {0.04F, 0.17F}, 0.018F);
  Stud(blocks, metal, {leaf.HandleX(0.11F), leaf.HandleY()}, {0.13F, 0.022F}, 0.05F);
}

void Panelled(Blocks& blocks, const Leaf& leaf, const Palette& palette) {
  blocks.Add(palette.leaf, leaf.Low(0, -kRelief), leaf.High(leaf.top, -kRelief), Mapping::kUpright);
  const float waist = 0.42F * leaf.top;
  for (const auto& [bottom, top] : {std::pair(0.0F, waist), std::pair(waist, leaf.top)}) {
    blocks.AddFrame(palette.leaf, leaf.Low(bottom), leaf.High(top), 0.11F);
    const glm::vec3 inset(0.155F, 0.155F, 0);
    blocks.Add(palette.leaf, leaf.Low(bottom) + inset, leaf.High(top) - inset, Mapping::kUpright);
  }
  Lever(blocks, leaf, palette.steel);
}

void Glazed(Blocks& blocks, const Leaf& leaf, const Palette& palette) {
  blocks.AddFrame(palette.iron, leaf.Low(0), leaf.High(leaf.top), 0.06F);
  blocks.Add({nullptr, nullptr, nullptr, nullptr, nullptr, &palette.glass}, leaf.Low(0),
             leaf.High(leaf.top, -0.02F));
  Stud(blocks, palette.steel, {leaf.HandleX(0.11F), leaf.HandleY()}, {0.028F, 0.3F * leaf.top},
       0.04F);
}

void Metal(Blocks& blocks, const Leaf& leaf, const Palette& palette) {
  blocks.Add(palette.leaf, leaf.Low(0), leaf.High(leaf.top));
  const float middle = (leaf.left + leaf.right) / 2;
  const float width = leaf.right - leaf.left;
  Stud(blocks, palette.steel, {middle, 0.08F * leaf.top}, {0.92F * width, 0.11F * leaf.top},
       0.002F);
  Stud(blocks, palette.steel, {middle, 0.74F * leaf.top}, {0.36F * width, 0.22F * leaf.top},
       0.004F);
  Stud(blocks, palette.iron, {middle, 0.74F * leaf.top}, {0.3F * width, 0.195F * leaf.top}, 0.005F);
  Lever(blocks, leaf, palette.steel);
}

void Bars(Blocks& blocks, const Leaf& leaf, const Palette& palette) {
  blocks.AddFrame(palette.iron, leaf.Low(0), leaf.High(leaf.top), 0.04F);
  const float width = leaf.right - leaf.left;
  const int gaps = std::max(2, static_cast<int>(width / 0.115F));
  for (int i = 1; i < gaps; ++i) {
    Stud(blocks, palette.iron, {leaf.left + width * i / gaps, leaf.top / 2}, {0.02F, leaf.top},
         -0.01F);
  }
  for (const float share : {0.36F, 0.66F}) {
    Stud(blocks, palette.iron, {leaf.left + width / 2, share * leaf.top}, {width, 0.04F}, -0.002F);
  }
  Stud(blocks, palette.iron, {leaf.HandleX(0.09F), leaf.HandleY()}, {0.16F, 0.18F}, 0.008F);
}

void Planks(Blocks& blocks, const Leaf& leaf, const Palette& palette) {
  const float width = leaf.right - leaf.left;
  const int count = std::max(2, static_cast<int>(width / 0.15F));
  blocks.Add(palette.iron, leaf.Low(0, -0.015F), leaf.High(leaf.top, -0.015F));
  for (int i = 0; i < count; ++i) {
    blocks.Add(palette.leaf, {leaf.left + width * i / count + kGap, 0, kBack},
               {leaf.left + width * (i + 1) / count - kGap, leaf.top, kFront}, Mapping::kUpright);
  }
  for (const float share : {0.18F, 0.8F}) {
    Stud(blocks, palette.iron, {leaf.left + width / 2, share * leaf.top}, {width, 0.07F}, 0.008F);
  }
  const glm::vec2 ring(leaf.HandleX(0.13F), leaf.HandleY());
  blocks.AddFrame(palette.iron, {ring - 0.06F, kBack - 0.02F}, {ring + 0.06F, kFront + 0.02F},
                  0.018F);
}

void Sliding(Blocks& blocks, const Leaf& leaf, const Palette& palette) {
  blocks.Add(palette.leaf, leaf.Low(0, -kRelief), leaf.High(leaf.top, -kRelief));
  blocks.AddFrame(palette.leaf, leaf.Low(0), leaf.High(leaf.top), 0.09F);
  Stud(blocks, palette.iron, {(leaf.left + leaf.right) / 2, 0.45F * leaf.top},
       {leaf.right - leaf.left, 0.12F}, 0.003F);
  Stud(blocks, palette.glow, {leaf.HandleX(0.045F), 0.7F * leaf.top}, {0.025F, 0.3F * leaf.top},
       0.003F);
}

auto LeafBuilder(std::string_view style) {
  if (style == "glass") return Glazed;
  if (style == "metal") return Metal;
  if (style == "bars") return Bars;
  if (style == "plank") return Planks;
  if (style == "sliding") return Sliding;
  return Panelled;
}

// With its threshold. It reaches from `outer` to `proud` across the wall. Returns the space that is
// left in it, as one leaf.
Leaf AddDoorFrame(Blocks& blocks, const Hole& opening, float thickness, std::string_view style,
                  const Palette& palette, const Texture& trim, float outer, float proud) {
  const float half = (opening.end - opening.start) / 2;
  const Texture& frame = style == "bars" || style == "glass" ? palette.iron : trim;
  blocks.Add(palette.leaf, {-half, 0, -thickness}, {half, 0.004F, 0});
  // The frame overlaps the wall's end, and so lines the opening and cases it on both sides.
  const float inner = std::max(half - kJamb, half / 2);
  const float head = opening.top - kJamb;
  if (opening.kind == OpeningPlan::Kind::kArch) {
    // It is open below.
    Region shape = opening.Shape().Moved({-opening.middle(), 0});
    for (glm::vec2& at : shape.rings[0]) at.y = at.y > 0 ? at.y : -1;
    const Region above = Region::Box({-half - 1, 0}, {half + 1, opening.top + 1});
    blocks.AddPlate(frame, (shape.Grown(kCasing) - shape.Grown(-kJamb)) & above, outer, proud);
    return {-inner, inner, head, true};
  }
  blocks.Add(frame, {-half - kCasing, 0, outer}, {-inner, head, proud}, Mapping::kUpright);
  blocks.Add(frame, {inner, 0, outer}, {half + kCasing, head, proud}, Mapping::kUpright);
  blocks.Add(frame, {-half - kCasing, head, outer}, {half + kCasing, opening.top + kCasing, proud});
  return {-inner, inner, head, true};
}

// One, hinged on the left, or a pair.
std::vector<Leaf> LeavesOf(const Leaf& whole, std::string_view style) {
  if (whole.right - whole.left + 2 * kJamb <= kWidestLeaf && style != "sliding") {
    return {{whole.left, whole.right, whole.top, false}};
  }
  return {{whole.left, -kGap, whole.top, false}, {kGap, whole.right, whole.top, true}};
}

// Its box holds the leaf with its handles, and no whole part of the frame.
MeshJoint JointOf(const Leaf& leaf, std::string_view style) {
  constexpr float kHandles = 0.06F;
  constexpr float kRounding = 0.001F;
  const float side = leaf.opens_left ? 1 : -1;
  const bool slides = style == "sliding";
  return {.slides = slides,
          .pivot = {leaf.opens_left ? leaf.right : leaf.left, 0, kFront + kRelief},
          .axis = slides ? glm::vec3(side, 0, 0) : glm::vec3(0, side, 0),
          .travel = leaf.right - leaf.left,
          .leaf_low = leaf.Low(0, kHandles) - kRounding,
          .leaf_high = leaf.High(leaf.top, kHandles) + kRounding};
}

// Planks and hand-ropes over a strip of water, from the doorway's face at `z` for `reach` along Z.
// It lies flat, since the ground that it stands on is level.
void AddBridge(Blocks& blocks, const Doorway& doorway, float z, float reach) {
  static const Texture kWater = Plain("water", Srgb(0x2c5a70), 0.15F);
  static const Texture kRope = Plain("rope", Srgb(0xb89a62), 0.9F);
  static const Texture kPlank = Plain("plank", Srgb(0x7a5634), 0.8F);
  constexpr int kPlanks = 10;
  constexpr float kDeck = 0.035F;
  constexpr float kPost = 0.04F;
  constexpr float kHand = 0.95F;
  constexpr float kSag = 0.2F;
  constexpr float kBank = 1.1F;
  const float half = doorway.way.high.x;
  const auto along = [&](float share) { return z + share * reach; };
  const auto box = [&](const Texture& texture, glm::vec3 a, glm::vec3 b) {
    blocks.Add(texture, glm::min(a, b), glm::max(a, b));
  };
  box(kWater, {-half - kBank, 0, along(0)}, {half + kBank, 4 * kFilm, along(0.8F)});
  for (int i = 0; i < kPlanks; ++i)
    box(kPlank, {-half, 0, along((i + 0.1F) / kPlanks)},
        {half, kDeck, along((i + 0.9F) / kPlanks)});
  for (const float x : {-half - kPost, half + kPost}) {
    for (const float share : {0.03F, 0.97F})
      box(kPlank, {x - kPost, 0, along(share) - kPost},
          {x + kPost, kHand + 0.15F, along(share) + kPost});
    const auto rope = [&](int i) {
      const float share = static_cast<float>(i) / kPlanks;
      return glm::vec3(x, kHand - 4 * kSag * share * (1 - share), along(share));
    };
    for (int i = 0; i < kPlanks; ++i) {
      blocks.AddBar(kRope, rope(i), rope(i + 1), 0.03F, 0.03F);
      if (i % 2 == 0 && i > 0) box(kRope, {x - 0.008F, 0, rope(i).z - 0.008F}, rope(i) + 0.008F);
    }
  }
}

void AddBridges(Blocks& blocks, const Doorway& doorway) {
  constexpr float kReach = 1.3F;
  if (doorway.bridged_here) AddBridge(blocks, doorway, 0, kReach);
  if (doorway.bridged_beyond) AddBridge(blocks, doorway, doorway.way.low.z, -kReach);
}

}  // namespace

Texture Lettered(const std::string& text, std::string_view font, float aspect) {
  constexpr glm::vec3 kBoard = Srgb(0x24382f);
  if (font.empty()) return Plain("sign", kBoard, 0.6F);
  Texture board = Plain("sign", glm::vec3(1), 0.6F);
  const absl::StatusOr<Image> letters = TextImage(absl::AsciiStrToUpper(text), font,
                                                  {.width = Divisions(aspect * kSignPixels, 1),
                                                   .height = kSignPixels,
                                                   .ink = Srgb(0xf3e7c3),
                                                   .paper = kBoard,
                                                   .max_lines = 1});
  if (letters.ok()) board.material.texture = EncodePng(*letters);
  return board;
}

Mesh BuildDoor(const Hole& opening, float thickness, const Palette& palette, std::string_view font,
               float cut) {
  const bool has_leaf =
      opening.kind != OpeningPlan::Kind::kOpen && opening.kind != OpeningPlan::Kind::kArch;
  std::string style = has_leaf ? palette.look.door : "";
  // Only the way in is glazed: there is nothing to see behind a door to a back room.
  if (style == "glass" && !opening.to.empty()) {
    style = palette.leaf.material.texture.empty() ? "metal" : "wood";
  }
  // Bars hide nothing, and say much about a room, so they outlast the wall.
  const bool whole = cut >= opening.top || style == "bars";
  Blocks blocks(whole ? std::max(cut, opening.top) : cut + kGap);
  const float outer = whole && cut < opening.top ? kBack - kRelief : -thickness - kProud;
  const float proud = whole && cut < opening.top ? kFront + kRelief : kProud;
  const Leaf space =
      AddDoorFrame(blocks, opening, thickness, style, palette, palette.trim, outer, proud);
  const float bottom = opening.top + kCasing + kJamb;
  Texture sign;
  // Nobody labels the doors of a home, which has wooden ones under a plain ceiling.
  const bool is_homely = palette.look.door == "wood" && !palette.look.ceiling;
  if (!opening.to.empty() && !is_homely && cut >= bottom + kSign.y) {
    const float half = std::min(kSign.x, opening.width()) / 2;
    sign = Lettered(opening.to, font, 2 * half / kSign.y);
    blocks.Add({nullptr, nullptr, nullptr, nullptr, nullptr, &sign}, {-half, bottom, 0},
               {half, bottom + kSign.y, kProud}, Mapping::kFitted);
  }
  Mesh door = std::move(blocks).Finish();
  if (!whole || !has_leaf) return door;
  for (const Leaf& leaf : LeavesOf(space, style)) {
    Blocks own;
    LeafBuilder(style)(own, leaf, palette);
    std::ranges::move(std::move(own).Finish().parts, std::back_inserter(door.parts));
    door.joints.push_back(JointOf(leaf, style));
  }
  return door;
}

void HangDoor(const Doorway& doorway, float cut, const PieceSink& sink) {
  const Space& space = *doorway.frame.space;
  const Palette& palette = *space.palette;
  const auto [low, high] = doorway.way;
  const bool whole =
      cut >= high.y || (doorway.has_leaf && (doorway.style == "bars" || doorway.leads_out));
  const bool is_bridged = doorway.bridged_here || doorway.bridged_beyond;
  Blocks frame(whole || (is_bridged && !doorway.has_casing) ? kUncut : cut + kGap);
  AddBridges(frame, doorway);
  if (!doorway.has_leaf && !doorway.has_casing) {
    frame.Add(space.is_open() ? palette.floor : palette.leaf, low, {high.x, 2 * kFilm, 0});
    sink(doorway.frame, std::move(frame).Finish());
    return;
  }
  const Leaf inside = AddDoorFrame(
      frame, {.door = true, .start = low.x, .end = high.x, .top = high.y, .kind = doorway.kind},
      -low.z, doorway.has_leaf ? doorway.style : "", palette,
      space.is_open() ? palette.leaf : palette.trim, low.z - kProud, kProud);
  Mesh casing = std::move(frame).Finish();
  std::vector<Leaf> leaves;
  if (doorway.has_leaf && whole) leaves = LeavesOf(inside, doorway.style);
  for (const Leaf& shape : leaves) casing.joints.push_back(JointOf(shape, doorway.style));
  sink(doorway.frame, std::move(casing));
  for (const Leaf& shape : leaves) {
    Blocks blocks;
    LeafBuilder(doorway.style)(blocks, shape, palette);
    Mesh mesh = std::move(blocks).Finish();
    const glm::vec3 hinge(shape.opens_left ? shape.right : shape.left, 0, kBack);
    for (MeshPart& part : mesh.parts) {
      for (glm::vec3& position : part.positions) position -= hinge;
    }
    Piece leaf = doorway.frame;
    leaf.id += shape.opens_left ? ":leaf:2" : ":leaf:1";
    leaf.category = "door leaf";
    leaf.position = InSite(leaf, hinge);
    sink(std::move(leaf), std::move(mesh));
  }
}

}  // namespace diorama::renderer
