<?php

// What the installer chose, made to work from any folder and on any port.

require __DIR__ . '/InstallerSettings.php';

$wgServer = 'http://' . ($_SERVER['HTTP_HOST'] ?? 'wiki.invalid');
$wgCacheDirectory = __DIR__ . '/cache';

// Nothing leaves the machine.
$wgPingback = false;
$wgUseInstantCommons = false;
$wgEnableEmail = false;
