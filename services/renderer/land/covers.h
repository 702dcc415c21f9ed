// What lies on the ground at each point of a site: the words of LookWords("ground"), blended.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "common/mesh/textures/noise.h"
#include "common/space/height_field.h"
#include "diorama/v1/land.pb.h"
#include "services/renderer/shell/palette.h"

namespace diorama::renderer {

// The words of Direction.season and Direction.climate, in lower case.
struct Weather {
  std::string season;
  std::string climate;

  bool is_warm() const {
    return climate == "tropical" || climate == "arid" || climate == "mediterranean";
  }
  bool is_snowy() const { return climate == "arctic" || (season == "winter" && !is_warm()); }
};

// Smooth noise from -1 to 1 over the ground, with bumps so many metres apart.
inline float Swell(glm::vec2 at, float metres, int seed) {
  constexpr int kBumps = 1024;  // Before it repeats.
  return textures::Noise(at / (metres * kBumps) + 0.5F, kBumps, kBumps, seed);
}

// Of a checked message, as it is stated.
Finish FinishOf(const v1::Finish& stated);

// Whether the word is for ground that is laid, such as asphalt, and has crisp edges.
bool IsLaid(const std::string& word);

// The finish in its own colour. `usual` is the word for one that names none, or an unknown one.
Texture GroundTexture(const Finish& finish, const std::string& usual);

struct Cover {
  std::string word;
  glm::vec3 colour{0.0F};  // Its linear mean.
  glm::vec2 along{1, 0};   // The way that its furrows or stripes run.
  bool grows = false;
  bool is_laid = false;
  bool is_crisp = false;
  // Paler than the cover and mostly grey, so that a tint can give it a neighbour's colour.
  Texture detail;
  glm::vec3 detail_mean{1.0F};

  // Its colour there: no ground is even.
  glm::vec3 ColourAt(glm::vec2 at) const;
  // Where a point of level ground is on `detail`.
  glm::vec2 UvAt(glm::vec2 at) const {
    return glm::vec2(at.x * along.x + at.y * along.y, at.y * along.x - at.x * along.y) /
           detail.metres;
  }
};

// Shares of covers, which add up to 1.
struct Blend {
  struct Share {
    int cover = 0;
    float weight = 0;
  };
  std::array<Share, 4> shares;
  int count = 0;
  float wet = 0;  // From 0 to 1.

  // With no room for another cover, the least gives way.
  void Add(int cover, float weight);
  // Lays a cover over the rest, which keep what is left.
  void Overlay(int cover, float weight);
  float WeightOf(int cover) const;
  int Most() const;
  float Darkening() const { return 1 - 0.42F * wet; }
};

// Where something meets the ground. Its traces are from 0 to 1, and fade out over `reach`.
struct Foot {
  std::vector<glm::vec3> line;
  bool is_closed = false;
  float half = 0;   // Metres to each side of the line that it covers.
  float reach = 0;  // Metres beyond what it covers.
  float damp = 0;
  float worn = 0;  // What grows gives way to earth.
  float rank = 0;  // Grass is long there, and stones gather.
  float wash = 0;  // Water that moves breaks white there.
  bool is_made = true;
};

inline constexpr float kDry = std::numeric_limits<float>::lowest();

// Samples on a grid that divides each cell of the heights evenly.
class CoverMap {
 public:
  struct Sample {
    uint16_t first = 0;  // The cover with the larger share.
    uint16_t second = 0;
    uint8_t mix = 0;  // The share of `second`, out of 255.
    uint8_t wet = 0;
    uint8_t rank = 0;
    uint8_t wash = 0;
    bool on_way = false;
    bool is_covered = false;   // By something's foot.
    bool is_built_on = false;  // By that of something made.
    int16_t water = -1;        // The one that it is in or beside.
    float level = kDry;        // Of that.
  };

  CoverMap() = default;
  CoverMap(const v1::Land& land, const HeightField& heights, const Weather& weather, int threads);

  void Tread(const std::vector<Foot>& feet, const HeightField& heights, const Weather& weather);

  // The first is the land's own.
  const std::vector<Cover>& covers() const { return covers_; }
  int steep() const { return steep_; }
  int country() const { return country_; }      // What grows round a site that is paved.
  int bedrock() const { return bedrock_; }      // What far mountains are of.
  int divisions() const { return divisions_; }  // Of a cell's side.
  float pitch() const { return pitch_; }

  glm::vec2 PointAt(glm::ivec2 sample) const { return corner_ + glm::vec2(sample) * pitch_; }
  const Sample& operator[](glm::ivec2 at) const { return samples_[at.y * size_.x + at.x]; }
  // Beyond the site, these are as at its nearest edge.
  const Sample& Nearest(glm::vec2 at) const;
  Blend At(glm::vec2 at) const;

  // The linear colour of blended ground, without its texture.
  glm::vec3 ColourOf(const Blend& blend, glm::vec2 at) const;

 private:
  friend class CoverPainter;

  std::vector<Cover> covers_;
  int steep_ = 0;
  int country_ = 0;
  int bedrock_ = 0;
  int worn_ = 0;
  int divisions_ = 1;
  float pitch_ = 1;
  glm::vec2 corner_{0.0F};
  glm::ivec2 size_{0};
  std::vector<Sample> samples_;
};

// A cover with no `detail` yet, in the colour that the weather gives it. One that is `trodden`
// shows through snow.
Cover ChooseCover(Finish finish, const std::string& usual, const Weather& weather, bool trodden);
void PaintDetail(Cover& cover);

}  // namespace diorama::renderer
