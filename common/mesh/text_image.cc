#include "common/mesh/text_image.h"

#include <stb_truetype.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "glm/common.hpp"

namespace diorama {
namespace {

constexpr float kFill = 0.9F;        // The share of each side that text may take.
constexpr size_t kMaxLetters = 200;  // More could not be read.

using Lines = std::vector<std::u32string>;

std::u32string Letters(std::string_view utf8) {
  std::u32string letters;
  const auto* bytes = reinterpret_cast<const uint8_t*>(utf8.data());
  for (size_t at = 0; at < utf8.size() && letters.size() < kMaxLetters;) {
    int32_t letter = 0;  // Negative for a byte that starts none.
    at += std::max<int>(utf8proc_iterate(bytes + at, utf8.size() - at, &letter), 1);
    letters.push_back(std::max<int>(letter, ' '));
  }
  return letters;
}

// Each line ends at the space nearest to its fair share of what is left.
Lines Break(std::u32string rest, int count) {
  Lines lines;
  for (; count > 1; --count) {
    const size_t fair = rest.size() / count;
    const size_t before = rest.rfind(' ', fair);
    const size_t after = rest.find(' ', fair);
    const size_t at = before != rest.npos && fair - before < after - fair ? before : after;
    if (at == rest.npos) break;
    lines.push_back(rest.substr(0, at));
    rest.erase(0, at + 1);
  }
  lines.push_back(rest);
  return lines;
}

int Advance(const stbtt_fontinfo& font, char32_t letter) {
  int advance = 0;
  stbtt_GetCodepointHMetrics(&font, static_cast<int>(letter), &advance, nullptr);
  return advance;
}

// In the font's units.
float Width(const stbtt_fontinfo& font, const std::u32string& line) {
  int width = 1;
  for (const char32_t letter : line) width += Advance(font, letter);
  return static_cast<float>(width);
}

void DrawLetter(const stbtt_fontinfo& font, int letter, float scale, float pen, int baseline,
                const TextStyle& style, Image& image) {
  int width = 0;
  int height = 0;
  int left = 0;
  int top = 0;
  unsigned char* cover = stbtt_GetCodepointBitmapSubpixel(
      &font, scale, scale, pen - std::floor(pen), 0, letter, &width, &height, &left, &top);
  left += static_cast<int>(pen);
  top += baseline;
  for (int y = std::max(0, top); y < std::min(image.height, top + height); ++y) {
    for (int x = std::max(0, left); x < std::min(image.width, left + width); ++x) {
      const float ink = static_cast<float>(cover[(y - top) * width + x - left]) / 255;
      if (ink == 0) continue;
      const uint8_t* under = image.at(x, y);
      const glm::vec3 paper = glm::vec3(under[0], under[1], under[2]) / 255.0F;
      SetPixel(image, x, y, glm::mix(paper, style.ink, ink));
    }
  }
  stbtt_FreeBitmap(cover, nullptr);
}

}  // namespace

absl::StatusOr<Image> TextImage(std::string_view text, std::string_view font,
                                const TextStyle& style) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(font.data());
  stbtt_fontinfo face;
  if (font.size() < 256 || stbtt_GetFontOffsetForIndex(bytes, 0) != 0 ||
      stbtt_InitFont(&face, bytes, 0) == 0) {
    return absl::DataLossError("the font is not a TrueType file");
  }
  int ascent = 0;
  int descent = 0;
  stbtt_GetFontVMetrics(&face, &ascent, &descent, nullptr);
  const auto line_height = static_cast<float>(ascent - descent);

  Lines lines;
  float scale = 0;
  for (int count = 1; count <= style.max_lines; ++count) {
    const Lines tried = Break(Letters(text), count);
    float fits = kFill * style.height / (line_height * tried.size());
    for (const auto& line : tried) fits = std::min(fits, kFill * style.width / Width(face, line));
    if (fits > scale) {
      scale = fits;
      lines = tried;
    }
  }

  Image image = FilledImage(style.width, style.height, style.paper);
  float baseline = (style.height - scale * line_height * lines.size()) / 2 + scale * ascent;
  for (const std::u32string& line : lines) {
    float pen = (style.width - scale * Width(face, line)) / 2;
    for (const char32_t letter : line) {
      DrawLetter(face, static_cast<int>(letter), scale, pen,
                 static_cast<int>(std::lround(baseline)), style, image);
      pen += scale * Advance(face, letter);
    }
    baseline += scale * line_height;
  }
  return image;
}

}  // namespace diorama
