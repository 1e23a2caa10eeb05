#ifndef PANECHECK_INIT_H_
#define PANECHECK_INIT_H_

namespace panecheck {

// For a `main` of your own; panecheck::main has one that does this. It reads and removes the
// --panecheck_ flags. A flag that is misspelt or has a bad value ends the program with status 2.
//
//   int main(int argc, char** argv) {
//     testing::InitGoogleMock(&argc, argv);
//     panecheck::Init(&argc, argv);
//     return RUN_ALL_TESTS();
//   }
void Init(int* argc, char** argv);

}  // namespace panecheck

#endif  // PANECHECK_INIT_H_
