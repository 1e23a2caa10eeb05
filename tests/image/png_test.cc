#include <libdeflate.h>
#include <png.h>

#include "tests/image/pictures.h"

namespace panecheck::test {
namespace {

using internal::DecodePng;

std::string PagePng() { return internal::EncodePng(Page(), internal::PngEffort::kCompact); }

void PutNumber(std::string& png, size_t at, uint32_t number) {
  for (size_t i = 0; i < 4; ++i) png[at + i] = static_cast<char>(number >> (24 - 8 * i));
}

// Gives the chunk of this type the right checksum again.
std::string Resealed(std::string png, const char* type) {
  const size_t at = png.find(type);
  const size_t size = 4 + png_get_uint_32(reinterpret_cast<png_const_bytep>(&png[at - 4]));
  PutNumber(png, at + size, libdeflate_crc32(0, &png[at], size));
  return png;
}

TEST(PngTest, TheWholeSuiteReadsAsWithLibpngAndItsBrokenFilesAreRefused) {
  const Path folder = TestData("pngsuite");
  SKIP_WITHOUT_DATA(folder);
  int count = 0;
  for (const Path& file : internal::ListFolder(folder)) {
    if (file.extension() != ".png") continue;
    SCOPED_TRACE(file);
    ++count;
    const std::string name = file.filename();
    const auto image = internal::ReadPngFile(file);
    if (name[0] == 'x') {
      EXPECT_THAT(image.status(), IsError(name + " is "));
      continue;
    }
    ASSERT_TRUE(image.ok()) << image.status();
    EXPECT_THAT(*image,
                HasPixelsOf(*internal::DecodePngWithLibpng(*internal::ReadFile(file, 1e6))));
    if (name.starts_with("basi")) {
      EXPECT_THAT(*image, HasPixelsOf(ReadPng(folder / ("basn" + name.substr(4)))));
    }
  }
  EXPECT_GT(count, 150);
  EXPECT_EQ(ReadPng(folder / "tbrn2c08.png").At({0, 0}).alpha, 0);
  EXPECT_EQ(ReadPng(folder / "tbbn3p08.png").At({0, 0}).alpha, 0);
}

TEST(PngTest, EveryTruncationIsNamed) {
  const std::string png = PagePng();
  for (size_t size = 8; size < png.size(); ++size) {
    ASSERT_THAT(DecodePng(png.substr(0, size)).status(), IsError("is truncated")) << size;
  }
}

TEST(PngTest, NoDamagedByteGoesUnnoticed) {
  const std::string png = PagePng();
  for (size_t at = 0; at < png.size(); ++at) {
    std::string damaged = png;
    damaged[at] ^= 0x10;
    ASSERT_FALSE(DecodePng(damaged).ok()) << at;
  }
}

TEST(PngTest, TheChecksumOfThePixelsIsVerifiedToo) {
  std::string png = PagePng();
  png[png.find("IEND") - 9] ^= 1;
  EXPECT_THAT(DecodePng(Resealed(png, "IDAT")).status(), IsError("is corrupt"));
}

TEST(PngTest, OtherFilesAreNamedForWhatTheyAre) {
  EXPECT_THAT(DecodePng("\xff\xd8\xff\xe0 JFIF and so on").status(), IsError("is not a PNG"));
  EXPECT_THAT(DecodePng("version https://git-lfs.github.com/spec/v1\n").status(),
              IsError("Git LFS pointer"));
  EXPECT_THAT(DecodePng("").status(), IsError("empty"));
}

TEST(PngTest, AHugeImageIsRefusedByItsHeader) {
  std::string png = PagePng();
  PutNumber(png, 16, 16385);
  PutNumber(png, 20, 16384);
  EXPECT_THAT(DecodePng(Resealed(png, "IHDR")).status(), IsError("is too large"));
  PutNumber(png, 16, 16384);
  EXPECT_THAT(DecodePng(Resealed(png, "IHDR")).status(),
              AllOf(IsError(""), Not(IsError("is too large"))));
}

TEST(PngTest, AMissingFileFailsTheTest) {
  EXPECT_THAT(Try([] { ReadPng("no/such.png"); }), FailsWith(ErrorCode::kFileError, "no/such.png"));
}

}  // namespace
}  // namespace panecheck::test
