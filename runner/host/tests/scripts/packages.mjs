// Packages, JSON and the meeting of the two module systems.
import './fixtures/app/main.mjs';
