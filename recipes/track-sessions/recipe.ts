import { defineRecipe } from "../../src/api.ts";

export const trackSessions = defineRecipe({
  name: "track-sessions",
  summary: "Lets `hookkit status` show which session needs you",
  scope: "user",
  options: {},
  shownBy: "hookkit status",
  on: () => ({
    prompt: true,
    sessionStart: true,
    waiting: true,
    atOnce: true,
    stop: true,
    sessionEnd: true,
  }),
});
