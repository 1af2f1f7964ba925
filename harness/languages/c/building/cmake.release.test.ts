import { expect } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../../../testing/programs.js';
import { testWith } from '../../../testing/tools.js';

testWith(
  'c++',
  'cmake',
  'make',
)('a CMake project is built, run and called in its own standard', async () => {
  const cases = [{ exit: 1 }, { call: 'is_doctor("Mr")', returns: false }];
  const result = await gradeFiles(assignmentWith({ language: 'cpp', main: 'CMakeLists.txt' }, cases), {
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.10)
      project(hello CXX)
      set(CMAKE_CXX_STANDARD 20)
      include_directories(include)
      add_executable(hello src/main.cpp src/title.cpp)`,
    'build/CMakeCache.txt': 'CMAKE_HOME_DIRECTORY:INTERNAL=/elsewhere\n',
    'include/title.h': '#include <string>\nbool is_doctor(const std::string &name);',
    'src/title.cpp': '#include "title.h"\nbool is_doctor(const std::string &name) { return name.starts_with("Dr"); }',
    'src/main.cpp': '#include "title.h"\nint main() { return is_doctor("Dr"); }',
  });
  expect(casesOf(result).map(verdictOf)).toEqual(['passed', 'passed']);
});
