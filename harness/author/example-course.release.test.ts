import { testExercises } from '../testing/example-course.js';

await testExercises('slow');
