#include "gmock/gmock.h"
#include "panecheck/init.h"

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  panecheck::Init(&argc, argv);
  return RUN_ALL_TESTS();
}
