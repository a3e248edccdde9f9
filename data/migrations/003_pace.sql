-- How the real-time clock last ran, and whose last chance has been announced. It outlasts a pause. JSON.
ALTER TABLE games ADD COLUMN pace TEXT NOT NULL DEFAULT '{}';
