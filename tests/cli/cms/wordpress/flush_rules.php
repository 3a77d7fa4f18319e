<?php

// Rebuilds the rewrite rules. This takes a process that started after the permalinks changed.

require __DIR__ . '/load.php';

flush_rewrite_rules(false);
